//! What a list shows of a game.

use std::path::Path;
use std::str::FromStr;

use riverrook_coach::Accuracy;
use riverrook_records::{GameResult, Unread};
use riverrook_rules::GameKind;
use rusqlite::types::Type;
use rusqlite::{Row, Transaction};
use serde::{Deserialize, Serialize};

use crate::games::revision;
use crate::tree::Tree;
use crate::{Library, Owner, Result, sessions};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct GameSummary {
    pub id: i64,
    pub game: GameKind,
    /// The record's own, or else the name of the file that it came from.
    pub title: Option<String>,
    /// The path of the first collection that holds it, such as `Manuals/Volume 1`.
    pub collection: Option<String>,
    pub collection_id: Option<i64>,
    /// Empty if unknown.
    pub white: String,
    pub black: String,
    pub result: GameResult,
    /// `2024-05-17`, `2024-05` or `2024`, if it is known.
    pub date: Option<String>,
    pub event: Option<String>,
    pub opening: Option<Opening>,
    pub plies: u32,
    /// Of a game that does not begin at the usual start.
    pub start_fen: Option<String>,
    pub final_fen: String,
    /// Played here rather than imported.
    pub played: bool,
    /// In a game played here, the `Player` of `white` and that of `black`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", ts(type = "Record<Side, Player>", optional), schema(value_type = Option<Object>))]
    pub players: Option<serde_json::Value>,
    /// From a finished review of the game as it now stands.
    pub accuracy: Option<Accuracy>,
    /// Only the first fault of the game's text, with the start of what it left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", ts(as = "Option<Vec<Unread>>", optional))]
    pub unread: Vec<Unread>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Opening {
    /// The ECO or ECCO code.
    pub code: Option<String>,
    pub name: String,
    /// Only a xiangqi opening has a Chinese and a Vietnamese name.
    pub chinese: Option<String>,
    pub vietnamese: Option<String>,
}

impl From<riverrook_records::Opening> for Opening {
    fn from(opening: riverrook_records::Opening) -> Self {
        Self {
            code: Some(opening.code.into()),
            name: opening.name.into(),
            chinese: opening.chinese.map(Into::into),
            vietnamese: opening.vietnamese.map(Into::into),
        }
    }
}

impl Library {
    pub fn summary(&self, owner: &Owner, id: i64) -> Result<GameSummary> {
        self.database.read(|transaction| {
            revision(transaction, owner, id)?;
            Ok(summaries(transaction, owner, &[id], |_| true)?.remove(0))
        })
    }
}

/// Of games that are known to be the owner's. Each names a collection that `is_searched`, if it is in one.
pub(crate) fn summaries(
    transaction: &Transaction,
    owner: &Owner,
    ids: &[i64],
    is_searched: impl Fn(i64) -> bool,
) -> Result<Vec<GameSummary>> {
    let tree = Tree::read(transaction, owner)?;
    let mut select = transaction.prepare_cached(
        "SELECT game, white, black, result, date, event, opening_code, opening_name, opening_zh, opening_vi, plies,
                final_fen, session, white_accuracy, black_accuracy, unread, title, file, start_fen
         FROM games JOIN records USING (id) LEFT JOIN reviews USING (id, revision) WHERE id = ?",
    )?;
    let mut members = transaction.prepare_cached("SELECT collection FROM members WHERE game = ? ORDER BY place")?;
    let summary = |&id: &i64| {
        let collections: Vec<i64> = members.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let collection_id = collections.into_iter().find(|&it| tree.check(it).is_ok() && is_searched(it));
        let summary = select.query_row([id], |row| read(row, id))?;
        Ok(GameSummary { collection: collection_id.map(|it| tree.path(it)), collection_id, ..summary })
    };
    ids.iter().map(summary).collect()
}

fn read(row: &Row, id: i64) -> rusqlite::Result<GameSummary> {
    let (code, chinese, vietnamese) = (row.get(6)?, row.get(8)?, row.get(9)?);
    let accuracy = Accuracy { white: row.get(13)?, black: row.get(14)? };
    let [session, unread, title, file]: [Option<String>; 4] = [row.get(12)?, row.get(15)?, row.get(16)?, row.get(17)?];
    Ok(GameSummary {
        id,
        game: parsed(row, 0)?,
        title: title.or(file.as_deref().map(stem)),
        collection: None,
        collection_id: None,
        white: row.get(1)?,
        black: row.get(2)?,
        result: parsed(row, 3)?,
        date: row.get(4)?,
        event: row.get(5)?,
        opening: row.get::<_, Option<String>>(7)?.map(|name| Opening { code, name, chinese, vietnamese }),
        plies: row.get(10)?,
        start_fen: row.get(18)?,
        final_fen: row.get(11)?,
        played: session.is_some(),
        players: session.as_deref().and_then(sessions::players),
        accuracy: accuracy.white.or(accuracy.black).map(|_| accuracy),
        unread: Vec::from_iter(unread.and_then(|json| serde_json::from_str(&json).ok())),
    })
}

/// A file's name without its extension.
pub(crate) fn stem(file: &str) -> String {
    Path::new(file).file_stem().map_or(file.into(), |stem| stem.to_string_lossy().into())
}

pub(crate) fn parsed<T: FromStr<Err = String>>(row: &Row, column: usize) -> rusqlite::Result<T> {
    let value = row.get::<_, String>(column)?.parse::<T>();
    value.map_err(|cause| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, cause.into()))
}
