//! Adds the games of files to the library. Those that it holds already are skipped, so an import can be run again.

use std::path::Path;

use anyhow::{anyhow, ensure};
use riverrook_engine::Signals;
use riverrook_library::{Error, Imported, Importer, Library, Origin, Owner};
use serde::Serialize;

use super::folder;
use crate::records::names::NameEncoding;
use crate::records::{Inputs, inputs};

pub(super) fn origin(parent: Option<i64>, mut names: Vec<String>) -> Origin {
    Origin { parent, file: names.pop(), folders: names }
}

/// What an import of files and folders has done. It is right even if the import then fails.
#[derive(Debug, Default, Serialize)]
pub struct FilesReport {
    #[serde(flatten)]
    pub imported: Imported,
    pub skipped: Vec<Skipped>,
}

/// A file that gave no game, or not all of its games.
#[derive(Debug, Serialize, derive_more::Display)]
#[display("{file}: {cause}")]
pub struct Skipped {
    pub file: String,
    pub cause: String,
    /// It was not just found in a folder, so the import fails, though only after the other files.
    #[serde(skip)]
    pub was_named: bool,
}

/// What an import of files reports as it goes.
#[derive(Debug)]
pub enum ImportEvent<'a> {
    GameRead,
    Warning(String),
    Skipped(&'a Skipped),
}

/// Imports files, and folders at any depth, inside the collection `parent` if there is one.
pub fn import_files(
    library: &Library,
    owner: &Owner,
    files: &Inputs,
    parent: Option<i64>,
    signals: &Signals,
    tell: impl Fn(ImportEvent),
) -> (FilesReport, anyhow::Result<()>) {
    let mut import =
        FileImport { importer: Importer::new(library, owner), skipped: Vec::new(), files, parent, signals, tell };
    let outcome = files.paths.iter().try_for_each(|path| import.add_path(path));
    let committed = import.importer.commit().map_err(Into::into);
    let report = FilesReport { imported: import.importer.imported(), skipped: import.skipped };
    let unreadable = report.skipped.iter().filter(|skipped| skipped.was_named).count();
    let outcome = outcome.and(committed).and_then(|()| {
        ensure!(!signals.is_stopped(), "interrupted: the same command imports the rest");
        ensure!(unreadable == 0, "{unreadable} of {} files could not be read", files.paths.len());
        Ok(())
    });
    (report, outcome)
}

struct FileImport<'a, F> {
    importer: Importer<'a>,
    skipped: Vec<Skipped>,
    files: &'a Inputs,
    parent: Option<i64>,
    signals: &'a Signals,
    tell: F,
}

impl<F: Fn(ImportEvent)> FileImport<'_, F> {
    fn add_path(&mut self, path: &Path) -> anyhow::Result<()> {
        if inputs::is_standard_stream(path) || !path.is_dir() {
            let name = path.file_name().filter(|_| path.is_file() && !path.starts_with("/dev"));
            let name = name.map(|name| NameEncoding::guess(path).read(name));
            return self.add_file(path, Ok(Vec::from_iter(name)), true).map(drop);
        }
        let mut has_games = false;
        for (file, names) in folder::files(path).take_while(|_| !self.signals.is_stopped()) {
            has_games |= self.add_file(&file, names, false)?;
        }
        if !has_games && !self.signals.is_stopped() {
            self.skip(path, &anyhow!("no game was found in this folder"), true);
        }
        Ok(())
    }

    /// Gives whether the file was read to its end.
    fn add_file(&mut self, path: &Path, names: anyhow::Result<Vec<String>>, was_named: bool) -> anyhow::Result<bool> {
        let outcome = names.and_then(|names| {
            let reader = inputs::open(path, &self.files.options)?.take_while(|_| !self.signals.is_stopped());
            let entries = reader.inspect(|_| (self.tell)(ImportEvent::GameRead));
            let warn = |warning| (self.tell)(ImportEvent::Warning(format!("{}: {warning}", inputs::name(path))));
            Ok(self.importer.add_file(&origin(self.parent, names), entries, warn)?)
        });
        let Err(error) = outcome else { return Ok(true) };
        // A bad file does not cost the others, but a library that fails once will fail again.
        if error.downcast_ref().is_some_and(|error| !matches!(error, Error::Input(_) | Error::Refused(_))) {
            return Err(error.context(inputs::name(path)));
        }
        self.skip(path, &error, was_named);
        Ok(false)
    }

    fn skip(&mut self, path: &Path, error: &anyhow::Error, was_named: bool) {
        let skipped = Skipped { file: inputs::name(path), cause: error.root_cause().to_string(), was_named };
        (self.tell)(ImportEvent::Skipped(&skipped));
        self.skipped.push(skipped);
    }
}
