//! Adds the games of files to the library. Those that it holds already are skipped, so an import can be run again.

use anyhow::{Context, ensure};
use riverrook_engine::Signals;
use riverrook_library::{Error, Imported, Library, Owner};
use serde::{Deserialize, Serialize};

use crate::App;
use crate::api::{ErrorCode, Failure};
use crate::records::{self, Inputs, LISTED_FAULTS, inputs};

#[derive(Debug, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct ImportQuery {
    /// The file's encoding, such as `gbk` or `windows-1250`. The default is a guess.
    pub encoding: Option<String>,
}

#[derive(Debug, Default, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct ImportReport {
    #[serde(flatten)]
    pub imported: Imported,
    /// The first hundred faults of the file.
    pub warnings: Vec<String>,
    pub warning_count: u64,
}

/// Imports a file that was sent, leaving out the games that are past the limits.
pub fn import_upload(
    app: &App,
    owner: &Owner,
    file: &[u8],
    query: &ImportQuery,
    is_shutting_down: impl Fn() -> bool,
) -> Result<ImportReport, Failure> {
    let (mut report, mut too_large) = (ImportReport::default(), Vec::new());
    let entries = records::reader(file, query.encoding.as_deref())?.take_while(|_| !is_shutting_down());
    let within_limits = (1..).zip(entries).map(|(number, entry)| {
        let mut entry = entry?;
        if let Some(record) = &entry.record
            && let Err(refusal) = app.limits.check_record(record)
        {
            too_large.push(refusal.at(format_args!("game {number} is left out")));
            entry.record = None;
        }
        Ok(entry)
    });
    let outcome = app.library.import(owner, within_limits, &mut report.imported, |warning| {
        report.warning_count += 1;
        if report.warnings.len() < LISTED_FAULTS {
            report.warnings.push(warning);
        }
    });
    if report.imported.first.is_none() && !too_large.is_empty() {
        return Err(too_large.remove(0));
    }
    report.warning_count += too_large.len() as u64;
    report.warnings.splice(..0, too_large.iter().map(ToString::to_string));
    report.warnings.truncate(LISTED_FAULTS);

    let failure = match outcome {
        Err(error) => Failure::from(error),
        Ok(()) if is_shutting_down() => Failure::new(ErrorCode::Busy, "the server is shutting down"),
        Ok(()) => return Ok(report),
    };
    match report.imported.added {
        0 => Err(failure),
        added => Err(failure.at(format_args!("after {added} games, which are kept"))),
    }
}

/// What an import of files reports as it goes.
#[derive(Debug)]
pub enum ImportEvent {
    GameRead,
    Warning(String),
    /// The files after it are still imported.
    UnreadableFile(anyhow::Error),
}

/// Counts in `imported`, which is right even if the import then fails.
pub fn import_files(
    library: &Library,
    owner: &Owner,
    files: &Inputs,
    imported: &mut Imported,
    signals: &Signals,
    report: impl Fn(ImportEvent),
) -> anyhow::Result<()> {
    let mut unreadable = 0;
    for path in files.paths.iter().take_while(|_| !signals.is_stopped()) {
        let name = inputs::name(path);
        let outcome = inputs::open(path, &files.options).and_then(|reader| {
            let entries = reader.take_while(|_| !signals.is_stopped()).inspect(|_| report(ImportEvent::GameRead));
            let warn = |warning| report(ImportEvent::Warning(format!("{name}: {warning}")));
            library.import(owner, entries, imported, warn).with_context(|| name.clone())
        });
        let Err(error) = outcome else { continue };
        // A bad file does not cost the others, but a library that fails once will fail again.
        if error.downcast_ref().is_some_and(|error| !matches!(error, Error::Input(_))) {
            return Err(error);
        }
        report(ImportEvent::UnreadableFile(error));
        unreadable += 1;
    }
    ensure!(!signals.is_stopped(), "interrupted: the same command imports the rest");
    ensure!(unreadable == 0, "{unreadable} of {} files could not be read", files.paths.len());
    Ok(())
}
