//! Finds games, and gives them back as summaries or as PGN.

use std::str::FromStr;

use riverrook_coach::Accuracy;
use riverrook_records::{GameResult, Unread};
use riverrook_rules::GameKind;
use rusqlite::types::{Type, Value};
use rusqlite::{Transaction, params_from_iter};
use serde::{Deserialize, Serialize};

use crate::row::{BLOCK_BITS, fold};
use crate::{Date, Library, Owner, Result, sessions};

/// A game must meet every condition that is given.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub game: Option<GameKind>,
    /// Words that are all in the players' names, whatever their order, case and accents.
    pub player: Option<String>,
    pub result: Option<GameResult>,
    /// Words that are all in the opening's names and code.
    pub opening: Option<String>,
    /// A game dated only by its year or month counts if any day of that would.
    pub from: Option<Date>,
    pub to: Option<Date>,
    /// The [key](riverrook_rules::Game::key) of a position on the main line.
    pub position: Option<u64>,
}

/// One page of a search, the latest addition first.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct GameList {
    pub games: Vec<GameSummary>,
    /// How many games match, on all pages.
    pub total: u64,
    /// The `before` that gives the next page, if there is one.
    pub next: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct GameSummary {
    pub id: i64,
    pub game: GameKind,
    /// Empty if unknown.
    pub white: String,
    pub black: String,
    pub result: GameResult,
    /// `2024-05-17`, `2024-05` or `2024`, if it is known.
    pub date: Option<String>,
    pub event: Option<String>,
    pub opening: Option<Opening>,
    pub plies: u32,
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

/// Longer texts are cut to this many words, which bounds the size of a query.
const MOST_WORDS: usize = 16;

impl Library {
    /// At most `limit` of the games that match and have an id below `before`.
    pub fn search(&self, owner: &Owner, filter: &Filter, before: Option<i64>, limit: usize) -> Result<GameList> {
        self.database.read(|transaction| {
            let ids = matching(transaction, owner, filter)?;
            let earlier = &ids[..before.map_or(ids.len(), |before| ids.partition_point(|&id| id < before))];
            let (rest, page) = earlier.split_at(earlier.len().saturating_sub(limit));
            Ok(GameList {
                games: page.iter().rev().map(|&id| summary(transaction, id)).collect::<Result<_>>()?,
                total: ids.len() as u64,
                next: page.first().copied().filter(|_| !rest.is_empty()),
            })
        })
    }

    /// The ids of all games that match, in the order in which they were added.
    pub fn find(&self, owner: &Owner, filter: &Filter) -> Result<Vec<i64>> {
        self.database.read(|transaction| matching(transaction, owner, filter))
    }

    /// The PGN of these games, leaving out any that has been deleted since it was found.
    pub fn pgn(&self, owner: &Owner, ids: &[i64]) -> Result<String> {
        self.database.read(|transaction| {
            let mut select = transaction.prepare_cached(
                "SELECT pgn FROM games JOIN records USING (id) WHERE id = ? AND owner = ? AND status <> 'deleted'",
            )?;
            let mut text = String::new();
            for id in ids {
                if let Some(row) = select.query((id, &owner.name))?.next()? {
                    text += &row.get::<_, String>(0)?;
                }
            }
            Ok(text)
        })
    }
}

fn matching(transaction: &Transaction, owner: &Owner, filter: &Filter) -> Result<Vec<i64>> {
    let (mut sql, mut values) = (String::from("SELECT id FROM games WHERE status = 'listed'"), Vec::<Value>::new());
    let mut require = |condition: &str, value: Option<Value>| {
        if let Some(value) = value {
            sql.extend([" AND ", condition]);
            values.push(value);
        }
    };
    // Only visitors' games are indexed by owner, and SQLite must be told that the index applies.
    require(if owner.name.is_empty() { "owner = ?" } else { "owner = ? AND owner <> ''" }, Some(text(&owner.name)));
    require("game = ?", filter.game.map(text));
    require("result = ?", filter.result.map(text));
    // `~` sorts after every digit, so it stands for the end of a year or month.
    require("date || '~' >= ?", filter.from.map(text));
    require("date <= ?", filter.to.map(|date| text(format!("{date}~"))));
    for (condition, words) in
        [("instr(players_folded, ?)", &filter.player), ("instr(opening_folded, ?)", &filter.opening)]
    {
        let words = fold(words.as_deref().unwrap_or_default());
        let words = words.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        words.take(MOST_WORDS).for_each(|word| require(condition, Some(text(word))));
    }
    let has_position = format!(
        "id IN (WITH RECURSIVE blocks (block) AS (
                    SELECT max(id) >> {BLOCK_BITS} FROM games UNION ALL SELECT block - 1 FROM blocks WHERE block > 0)
                SELECT positions.id FROM blocks CROSS JOIN positions USING (block) WHERE key = ?)"
    );
    require(&has_position, filter.position.map(|key| key.cast_signed().into()));

    let mut select = transaction.prepare(&(sql + " ORDER BY id"))?;
    let ids = select.query_map(params_from_iter(values), |row| row.get(0))?;
    Ok(ids.collect::<Result<_, _>>()?)
}

fn text(value: impl ToString) -> Value {
    Value::Text(value.to_string())
}

fn summary(transaction: &Transaction, id: i64) -> Result<GameSummary> {
    let mut select = transaction.prepare_cached(
        "SELECT game, white, black, result, date, event, opening_code, opening_name, opening_zh, opening_vi, plies,
                final_fen, session, white_accuracy, black_accuracy, unread
         FROM games JOIN records USING (id) LEFT JOIN reviews USING (id, revision) WHERE id = ?",
    )?;
    Ok(select.query_row([id], |row| {
        let (code, chinese, vietnamese) = (row.get(6)?, row.get(8)?, row.get(9)?);
        let accuracy = Accuracy { white: row.get(13)?, black: row.get(14)? };
        let session: Option<String> = row.get(12)?;
        let unread: Option<String> = row.get(15)?;
        Ok(GameSummary {
            id,
            game: parsed(row, 0)?,
            white: row.get(1)?,
            black: row.get(2)?,
            result: parsed(row, 3)?,
            date: row.get(4)?,
            event: row.get(5)?,
            opening: row.get::<_, Option<String>>(7)?.map(|name| Opening { code, name, chinese, vietnamese }),
            plies: row.get(10)?,
            final_fen: row.get(11)?,
            played: session.is_some(),
            players: session.as_deref().and_then(sessions::players),
            accuracy: accuracy.white.or(accuracy.black).map(|_| accuracy),
            unread: Vec::from_iter(unread.and_then(|json| serde_json::from_str(&json).ok())),
        })
    })?)
}

pub(crate) fn parsed<T: FromStr<Err = String>>(row: &rusqlite::Row, column: usize) -> rusqlite::Result<T> {
    let value = row.get::<_, String>(column)?.parse::<T>();
    value.map_err(|cause| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, cause.into()))
}
