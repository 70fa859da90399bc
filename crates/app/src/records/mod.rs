//! Reading, writing and converting game records, with nothing stored.

mod convert;
mod export;
pub mod inputs;
pub(crate) mod names;
mod tree;

pub use convert::{Conversion, Totals, format_of};
pub use export::{Download, Export, FileQuery, WriteOptions, kind_of};
pub use inputs::Inputs;
use riverrook_records::{Encoding, ReadOptions, Reader};
use riverrook_rules::Notation;
use serde::{Deserialize, Serialize};
pub use tree::{GameRecord, RecordNode};

use crate::Limits;
use crate::api::Failure;

/// The most faults of one file that an answer lists.
pub(crate) const LISTED_FAULTS: usize = 100;

#[derive(Debug, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct ReadQuery {
    /// Which of the file's readable games to give, from 0.
    pub index: Option<u64>,
    /// Used if it suits the game that the file turns out to hold.
    pub notation: Option<Notation>,
    /// The file's encoding, such as `gbk` or `windows-1250`. The default is a guess.
    pub encoding: Option<String>,
}

/// One game of a file.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct ReadRecord {
    pub record: GameRecord,
    /// How many games the file holds.
    pub count: u64,
    /// The faults of this game.
    pub warnings: Vec<String>,
    /// The first hundred faults of the file's parts that gave no game.
    pub refused: Vec<String>,
}

/// Reads one game from a file or a paste, in any format and encoding.
pub fn read(file: &[u8], query: &ReadQuery, limits: &Limits) -> Result<ReadRecord, Failure> {
    let index = query.index.unwrap_or(0);
    let (mut count, mut chosen, mut refused) = (0, None, Vec::new());
    for entry in reader(file, query.encoding.as_deref())? {
        let entry = entry?;
        let Some(record) = entry.record else {
            let room = LISTED_FAULTS - refused.len();
            refused.extend(entry.warnings.iter().take(room).map(ToString::to_string));
            continue;
        };
        if count == index {
            chosen = Some((record, entry.warnings));
        }
        count += 1;
    }
    let Some((record, warnings)) = chosen else {
        return Err(Failure::bad_request(format!("index must be below {count}, the number of games")));
    };
    limits.check_record(&record)?;
    let notation = query.notation.filter(|&notation| notation.suits(record.kind()));
    let warnings = warnings.iter().map(ToString::to_string).collect();
    Ok(ReadRecord { record: GameRecord::new(&record, notation)?, count, warnings, refused })
}

pub(crate) fn reader<'a>(file: &'a [u8], encoding: Option<&str>) -> Result<Reader<&'a [u8]>, Failure> {
    let encoding = encoding.map(str::parse::<Encoding>).transpose().map_err(Failure::bad_request)?;
    Ok(Reader::new(file, ReadOptions { encoding, ..ReadOptions::default() }))
}
