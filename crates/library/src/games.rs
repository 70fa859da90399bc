//! One game at a time: create, read, change, delete and restore.

use riverrook_records::{AnyRecord, InputFormat, Problem, ReadOptions, read_all};
use rusqlite::{OptionalExtension, Transaction, params};

use crate::row::Row;
use crate::{Error, Library, Owner, Result, positions};

/// How long a deleted game can be restored, and how long a game waits for its first move.
const KEPT_SECONDS: i64 = 30 * 24 * 60 * 60;

/// A game as it was read from the library.
#[derive(Clone, Debug)]
pub struct Stored {
    pub id: i64,
    /// Grows with every change.
    pub revision: u64,
    pub record: AnyRecord,
    /// What it takes, beyond the record, to resume a game played here. An imported game has none.
    pub session: Option<String>,
}

impl Library {
    /// Adds a game that is about to be played. Searches find it from its first move.
    pub fn create(&self, owner: &Owner, record: AnyRecord, session: String) -> Result<Stored> {
        let row = Row::new(&record);
        let id = self.store(owner, |transaction| {
            purge_expired(transaction)?;
            make_room(transaction, owner)?;
            let id = row.write(transaction, owner, None, Some(&session))?;
            positions::replace(transaction, id, &[], &row.visits)?;
            Ok(id)
        })?;
        Ok(Stored { id, revision: 0, record, session: Some(session) })
    }

    pub fn get(&self, owner: &Owner, id: i64) -> Result<Stored> {
        let (revision, (pgn, session)): (_, (String, _)) = self.database.read(|transaction| {
            let revision = revision(transaction, owner, id)?;
            let mut select = transaction.prepare_cached("SELECT pgn, session FROM records WHERE id = ?")?;
            Ok((revision, select.query_row([id], |row| row.try_into())?))
        })?;
        let record = parse(&pgn).map_err(|cause| Error::Unreadable { id, cause })?;
        Ok(Stored { id, revision, record, session })
    }

    /// A cheap way to see whether another process has changed a game.
    pub fn revision(&self, owner: &Owner, id: i64) -> Result<u64> {
        self.database.read(|transaction| revision(transaction, owner, id))
    }

    /// Replaces a game, unless it has changed since it was read as `old`.
    pub fn update(&self, owner: &Owner, old: &Stored, record: AnyRecord, session: String) -> Result<Stored> {
        let (id, row, old_visits) = (old.id, Row::new(&record), positions::visits(&old.record));
        self.store(owner, |transaction| {
            if revision(transaction, owner, id)? != old.revision {
                return Err(Error::Stale(id));
            }
            row.write(transaction, owner, Some(id), Some(&session))?;
            positions::replace(transaction, id, &old_visits, &row.visits)
        })?;
        Ok(Stored { id, revision: old.revision + 1, record, session: Some(session) })
    }

    /// Hides all of these games or, if one is not there, none. They can be restored for thirty days.
    pub fn delete(&self, owner: &Owner, ids: &[i64]) -> Result<()> {
        self.set_status(owner, ids, "deleted")
    }

    pub fn restore(&self, owner: &Owner, ids: &[i64]) -> Result<()> {
        self.set_status(owner, ids, "listed")
    }

    fn set_status(&self, owner: &Owner, ids: &[i64], status: &str) -> Result<()> {
        self.database.write(|transaction| {
            let mut update = transaction.prepare_cached(
                "UPDATE games SET status = ?, changed_at = unixepoch(), deleted_with = NULL WHERE id = ? AND owner = ?",
            )?;
            for &id in ids {
                if update.execute(params![status, id, owner.name])? == 0 {
                    return Err(Error::NotFound(id));
                }
            }
            purge_expired(transaction)
        })
    }
}

pub(crate) fn revision(transaction: &Transaction, owner: &Owner, id: i64) -> Result<u64> {
    let mut select =
        transaction.prepare_cached("SELECT revision FROM games WHERE id = ? AND owner = ? AND status <> 'deleted'")?;
    let revision = select.query_row(params![id, owner.name], |row| row.get(0)).optional()?;
    revision.map(i64::cast_unsigned).ok_or(Error::NotFound(id))
}

/// A record that reads only in part is refused, or the next save would lose the rest. Text that was already unread
/// when it was stored is part of it.
pub(crate) fn parse(pgn: &str) -> Result<AnyRecord, String> {
    let options = ReadOptions { format: Some(InputFormat::Text), encoding: "utf-8".parse().ok(), ..Default::default() };
    let mut games = read_all(pgn.as_bytes(), options).map_err(|error| error.to_string())?;
    match games.warnings.iter().find(|warning| !matches!(warning.problem, Problem::Unread(_) | Problem::More(_))) {
        Some(warning) => Err(warning.to_string()),
        None => Ok(games.records.swap_remove(0)),
    }
}

/// Makes sure that a visitor may have one game more, at the cost of their oldest deleted or unstarted one.
pub(crate) fn make_room(transaction: &Transaction, owner: &Owner) -> Result<()> {
    let Some(most) = owner.most_games else { return Ok(()) };
    let mut count = transaction.prepare_cached("SELECT count(*) FROM games WHERE owner = ? AND owner <> ''")?;
    if count.query_row([&owner.name], |row| row.get::<_, i64>(0))?.cast_unsigned() < most {
        return Ok(());
    }
    let mut oldest = transaction.prepare_cached(
        "SELECT id FROM games WHERE owner = ? AND owner <> '' AND status <> 'listed' ORDER BY changed_at, id LIMIT 1",
    )?;
    let id = oldest.query_row([&owner.name], |row| row.get(0)).optional()?;
    purge(transaction, id.ok_or(Error::TooManyGames(most))?)
}

/// Takes a few at a time, so that no caller waits long.
pub(crate) fn purge_expired(transaction: &Transaction) -> Result<()> {
    transaction
        .prepare_cached("DELETE FROM collections WHERE deleted_at < unixepoch() - ?")?
        .execute([KEPT_SECONDS])?;
    let mut expired = transaction
        .prepare_cached("SELECT id FROM games WHERE status <> 'listed' AND changed_at < unixepoch() - ? LIMIT 32")?;
    let ids: Vec<i64> = expired.query_map([KEPT_SECONDS], |row| row.get(0))?.collect::<Result<_, _>>()?;
    ids.into_iter().try_for_each(|id| purge(transaction, id))
}

fn purge(transaction: &Transaction, id: i64) -> Result<()> {
    let pgn: String = transaction.query_row("SELECT pgn FROM records WHERE id = ?", [id], |row| row.get(0))?;
    // The positions of an unreadable record can stay, since no other game will have its id.
    if let Ok(record) = parse(&pgn) {
        positions::replace(transaction, id, &positions::visits(&record), &[])?;
    }
    transaction.execute("DELETE FROM games WHERE id = ?", [id])?;
    Ok(())
}
