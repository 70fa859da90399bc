//! Adds the games of a file, a batch to a transaction.

use riverrook_records::limits::GAME_BYTES;
use riverrook_records::{Entry, Limit, ReadError};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::Serialize;

use crate::games::make_room;
use crate::row::{self, Row};
use crate::{Error, Library, Owner, Result, early_games};

/// A batch is large enough to make its commit cheap, and small enough that a move played meanwhile barely waits.
const BATCH_GAMES: usize = 512;
/// On a public server it is other people who wait.
const VISITOR_BATCH_GAMES: usize = 8;
const BATCH_BYTES: usize = 4 << 20;

/// What an import has put on disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Imported {
    #[serde(rename = "imported")]
    pub added: u64,
    /// Games that the library held before the import began.
    pub duplicates: u64,
    /// The id of the first game, new or not.
    pub first: Option<i64>,
}

impl Library {
    /// Imports what a reader gives, counting in `imported`, which is right even if the import then fails.
    ///
    /// Games are added whole and in order, and those already here are skipped, so an import that was cut short is
    /// finished by running it again. Of more games than a visitor may have, those that fit are kept.
    pub fn import(
        &self,
        owner: &Owner,
        entries: impl IntoIterator<Item = Result<Entry, ReadError>>,
        imported: &mut Imported,
        mut warn: impl FnMut(String),
    ) -> Result<()> {
        let last_old = self.database.read(|transaction| {
            Ok(transaction.query_row("SELECT ifnull(max(id), 0) FROM games", [], |row| row.get(0))?)
        })?;
        let mut commit = |batch: &[Row]| -> Result<()> {
            if batch.is_empty() {
                return Ok(());
            }
            let (total, no_room) =
                self.store(owner, |transaction| add(transaction, owner, batch, last_old, *imported))?;
            *imported = total;
            no_room.map_or(Ok(()), Err)
        };
        let batch_games = if owner.most_games.is_some() { VISITOR_BATCH_GAMES } else { BATCH_GAMES };
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for (number, entry) in (1..).zip(entries) {
            let Entry { record, warnings, has_tag_pairs, .. } = match entry {
                Ok(entry) => entry,
                Err(error) => return commit(&batch).and(Err(error.into())),
            };
            warnings.iter().for_each(|warning| warn(warning.to_string()));
            let Some(row) = record.map(|record| Row { has_tag_pairs, ..Row::new(&record) }) else { continue };
            // A compact format can hold a game that is too large to be read back as PGN.
            if row.pgn.len() > GAME_BYTES {
                warn(format!("game {number}: {}", Limit::GameBytes));
                continue;
            }
            row.losses.iter().for_each(|loss| warn(format!("game {number}: {loss}")));
            bytes += row.pgn.len();
            batch.push(row);
            if batch.len() == batch_games || bytes >= BATCH_BYTES {
                commit(&batch)?;
                (batch, bytes) = (Vec::new(), 0);
            }
        }
        commit(&batch)
    }
}

/// Running out of room is given beside the total, since as an error it would undo the games that did fit.
fn add(
    transaction: &Transaction,
    owner: &Owner,
    batch: &[Row],
    last_old: i64,
    mut total: Imported,
) -> Result<(Imported, Option<Error>)> {
    let mut find = transaction.prepare_cached(
        "SELECT id FROM games JOIN records USING (id)
         WHERE fingerprint = ? AND id <= ? AND owner = ? AND status = 'listed' AND pgn = ?",
    )?;
    let (mut positions, mut no_room) = (Vec::new(), None);
    for row in batch {
        let twin = find.query_row(params![row.fingerprint, last_old, owner.name, row.pgn], |twin| twin.get(0));
        let twin = match twin.optional()? {
            Some(id) => early_games::settle(transaction, id).map(|()| Some(id))?,
            None => early_games::complete(transaction, owner, row)?,
        };
        let id = if let Some(id) = twin {
            total.duplicates += 1;
            id
        } else {
            match make_room(transaction, owner) {
                Err(error @ Error::TooManyGames(_)) => {
                    no_room = Some(error);
                    break;
                }
                room => room?,
            }
            let id = row.write(transaction, owner, None, None)?;
            positions.extend(row.keys.iter().map(|&key| (key, id)));
            total.added += 1;
            id
        };
        total.first.get_or_insert(id);
    }
    positions.sort_unstable();
    row::index(transaction, positions)?;
    Ok((total, no_room))
}
