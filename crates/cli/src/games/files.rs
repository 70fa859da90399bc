//! The files that games come from and go to.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use riverrook_records::{AnyRecord, ReadOptions, Reader};

/// The records of a file, or of standard input for `-`, one at a time. A fault in any of them is an error: play
/// must not go on from a position other than the one meant.
pub fn read_records(
    path: &Path,
    options: ReadOptions,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<AnyRecord>>> {
    let context = move || format!("cannot read {}", path.display());
    let input: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).with_context(context)?) };
    Ok(Reader::new(input, options).filter_map(move |entry| {
        let record = entry.map_err(anyhow::Error::from).and_then(|entry| match entry.warnings.first() {
            Some(warning) => bail!("{warning}"),
            None => Ok(entry.record),
        });
        record.with_context(context).transpose()
    }))
}

/// A PGN file that grows by a whole game at a time, so that a kill keeps every finished one.
#[derive(Debug)]
pub struct PgnLog {
    path: PathBuf,
    file: File,
    /// What parts the next game from text that is there already.
    separator: &'static str,
}

impl PgnLog {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let file = File::options().create(true).append(true).open(path).with_context(|| cannot_write(path))?;
        let separator = if file.metadata()?.len() > 0 { "\n" } else { "" };
        Ok(Self { path: path.to_owned(), file, separator })
    }

    pub fn append(&mut self, pgn: &str) -> anyhow::Result<()> {
        let text = [std::mem::take(&mut self.separator), pgn].concat();
        self.file.write_all(text.as_bytes()).with_context(|| cannot_write(&self.path))
    }
}

/// Replaces a file only once its new text is complete.
pub fn replace(path: &Path, text: &str) -> anyhow::Result<()> {
    let write = || {
        // Through a link, it is the target that changes.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, text);
        }
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(io::Error::from)
    };
    write().with_context(|| cannot_write(path))
}

/// Whether writing to `path` would overwrite something.
pub fn is_occupied(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
