//! Imports a file that was sent, a part at a time. In a browser, others can have the library between the parts.

use std::{iter, mem};

use riverrook_library::{BATCH_GAMES, Bookmark, Imported, Importer, Origin, Owner};
use riverrook_records::Reader;
use serde::{Deserialize, Serialize};

use super::import::origin;
use crate::App;
use crate::api::{ErrorCode, Failure};
use crate::records::{self, LISTED_FAULTS};

#[derive(Debug, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct ImportQuery {
    /// The file's encoding, such as `gbk` or `windows-1250`. The default is a guess.
    pub encoding: Option<String>,
    /// What the file is called, after the folders that it is in: `Manuals/Volume 1/12.xqf`. They become collections.
    pub name: Option<String>,
    /// The collection inside which all this is put.
    pub collection_id: Option<i64>,
}

#[derive(Debug, Default, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct ImportReport {
    #[serde(flatten)]
    pub imported: Imported,
    /// The first hundred faults of the file.
    pub warnings: Vec<String>,
    pub warning_count: u64,
}

#[derive(derive_more::Debug)]
#[debug("Upload({report:?})")]
pub struct Upload<'a> {
    reader: Reader<&'a [u8]>,
    origin: Origin,
    bookmark: Bookmark,
    entries: u64,
    /// Why games that are past the limits were left out.
    too_large: Vec<Failure>,
    report: ImportReport,
}

impl<'a> Upload<'a> {
    pub fn new(file: &'a [u8], query: &ImportQuery) -> Result<Self, Failure> {
        let names = query.name.iter().flat_map(|name| name.split('/')).filter(|name| !name.is_empty()).map(Into::into);
        Ok(Self {
            reader: records::reader(file, query.encoding.as_deref())?,
            origin: origin(query.collection_id, names.collect()),
            bookmark: Bookmark::default(),
            entries: 0,
            too_large: Vec::new(),
            report: ImportReport::default(),
        })
    }

    /// Puts some more games on disk. After the last it gives the report.
    pub fn advance(
        &mut self,
        app: &App,
        owner: &Owner,
        is_shutting_down: impl Fn() -> bool,
    ) -> Result<Option<ImportReport>, Failure> {
        let mut games = 0;
        let part = iter::from_fn(|| {
            if games == BATCH_GAMES || is_shutting_down() {
                return None;
            }
            Some(self.reader.next()?.map(|mut entry| {
                self.entries += 1;
                if let Some(Err(refusal)) = entry.record.as_ref().map(|record| app.limits.check_record(record)) {
                    self.too_large.push(refusal.at(format_args!("game {} is left out", self.entries)));
                    entry.record = None;
                }
                games += usize::from(entry.record.is_some());
                entry
            }))
        });
        let mut importer = Importer::resume(&app.library, owner, self.bookmark.clone());
        let outcome = importer.add_part(&self.origin, part, |warning| {
            self.report.warning_count += 1;
            if self.report.warnings.len() < LISTED_FAULTS {
                self.report.warnings.push(warning);
            }
        });
        let outcome = importer.commit().and(outcome).map_err(Failure::from);
        (self.bookmark, self.report.imported) = (importer.bookmark(), importer.imported());
        match outcome {
            Ok(()) if is_shutting_down() => {
                self.conclude(Some(Failure::new(ErrorCode::Busy, "the server is shutting down")))
            }
            Ok(()) if games == BATCH_GAMES => return Ok(None),
            outcome => self.conclude(outcome.err()),
        }
        .map(Some)
    }

    fn conclude(&mut self, failure: Option<Failure>) -> Result<ImportReport, Failure> {
        let mut report = mem::take(&mut self.report);
        if report.imported.first.is_none() && !self.too_large.is_empty() {
            return Err(self.too_large.remove(0));
        }
        report.warning_count += self.too_large.len() as u64;
        report.warnings.splice(..0, self.too_large.iter().map(ToString::to_string));
        report.warnings.truncate(LISTED_FAULTS);
        match (failure, report.imported.added) {
            (None, _) => Ok(report),
            (Some(failure), 0) => Err(failure),
            (Some(failure), added) => Err(failure.at(format_args!("after {added} games, which are kept"))),
        }
    }
}
