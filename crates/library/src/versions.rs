//! Saves what a user has edited, and keeps what it replaces.

use riverrook_records::limits::GAME_BYTES;
use riverrook_records::{AnyRecord, Limit, Loss, with_record};
use riverrook_rules::{Game, Move};
use rusqlite::OptionalExtension;
use serde::Serialize;

use crate::collections::add_member;
use crate::games::{make_room, parse, revision};
use crate::row::Row;
use crate::tree::Tree;
use crate::{Error, Library, Owner, Result, Stored, early_games, positions};

/// How many earlier versions a game keeps, beside its first.
const MOST_VERSIONS: u32 = 50;

/// What a game was before it was saved over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Version {
    pub revision: i64,
    /// In seconds since 1970.
    pub saved_at: i64,
}

impl Library {
    /// Adds a game, even if the library has its like. Gives its id, and what PGN could not hold.
    pub fn add(&self, owner: &Owner, record: &AnyRecord, collection: Option<i64>) -> Result<(i64, Vec<Loss>)> {
        let row = readable_row(record)?;
        let id = self.store(owner, |transaction| {
            make_room(transaction, owner)?;
            let id = row.write(transaction, owner, None, None)?;
            positions::replace(transaction, id, &[], &row.visits)?;
            if let Some(collection) = collection {
                Tree::read(transaction, owner)?.check(collection)?;
                add_member(transaction, collection, id)?;
            }
            Ok(id)
        })?;
        Ok((id, row.losses))
    }

    /// Replaces a game, unless it has changed since it was read as `old`. One that was played here can still be
    /// resumed if its moves and its result are the same.
    pub fn save(&self, owner: &Owner, old: &Stored, record: &AnyRecord) -> Result<Vec<Loss>> {
        let has_same_course = course(&old.record) == course(record) && old.record.result() == record.result();
        self.replace(owner, old, record, old.session.as_deref().filter(|_| has_same_course))
    }

    /// Brings an earlier version back. What it replaces becomes a version in turn.
    pub fn revert(&self, owner: &Owner, old: &Stored, version: i64) -> Result<()> {
        let id = old.id;
        let found: Option<(String, Option<String>)> = self.database.read(|transaction| {
            let mut select =
                transaction.prepare_cached("SELECT pgn, session FROM versions WHERE (game, revision) = (?, ?)")?;
            Ok(select.query_row([id, version], |row| row.try_into()).optional()?)
        })?;
        let (pgn, session) = found.ok_or(Error::NoVersion { id, version })?;
        let record = parse(&pgn).map_err(|cause| Error::Unreadable { id, cause })?;
        self.replace(owner, old, &record, session.as_deref()).map(drop)
    }

    /// The latest first.
    pub fn versions(&self, owner: &Owner, id: i64) -> Result<Vec<Version>> {
        self.database.read(|transaction| {
            revision(transaction, owner, id)?;
            let mut select =
                transaction.prepare_cached("SELECT revision, saved_at FROM versions WHERE game = ? ORDER BY 1 DESC")?;
            let version = |row: &rusqlite::Row| Ok(Version { revision: row.get(0)?, saved_at: row.get(1)? });
            Ok(select.query_map([id], version)?.collect::<Result<_, _>>()?)
        })
    }

    fn replace(&self, owner: &Owner, old: &Stored, record: &AnyRecord, session: Option<&str>) -> Result<Vec<Loss>> {
        if record.kind() != old.record.kind() {
            return Err(Error::Refused(format!("game {} is {}, not {}", old.id, old.record.kind(), record.kind())));
        }
        let (id, row, former) = (old.id, readable_row(record)?, Row::new(&old.record));
        // A session without moves would count as unstarted, and be cleared away.
        let session = session.filter(|_| row.summary.plies > 0);
        self.store(owner, |transaction| {
            if revision(transaction, owner, id)? != old.revision {
                return Err(Error::Stale(id));
            } else if row.pgn == former.pgn && session == old.session.as_deref() {
                return Ok(());
            }
            transaction.execute(
                "INSERT INTO versions SELECT id, revision, changed_at, fingerprint, session, pgn
                 FROM games JOIN records USING (id) WHERE id = ?",
                [id],
            )?;
            // The first stays, since an import knows the game by it.
            transaction.execute(
                "DELETE FROM versions WHERE game = ?1 AND revision > (SELECT min(revision) FROM versions WHERE game = ?1)
                 AND revision NOT IN (SELECT revision FROM versions WHERE game = ?1 ORDER BY 1 DESC LIMIT ?2)",
                (id, MOST_VERSIONS),
            )?;
            if course(&old.record) == course(record) {
                let still_current = "UPDATE reviews SET revision = revision + 1 WHERE (id, revision) = (?, ?)";
                transaction.execute(still_current, [id, old.revision.cast_signed()])?;
            }
            // An import must not complete, and so write over, what its user has edited.
            early_games::settle(transaction, id)?;
            row.write(transaction, owner, Some(id), session)?;
            positions::replace(transaction, id, &former.visits, &row.visits)
        })?;
        Ok(row.losses)
    }
}

/// The start and the main line.
fn course(record: &AnyRecord) -> (String, Vec<Move>) {
    with_record!(record, it => (it.start().explicit_fen(), it.main_line().map(|node| it.move_at(node)).collect()))
}

/// Nothing is stored that could not be opened again.
fn readable_row(record: &AnyRecord) -> Result<Row> {
    let row = Row::new(record);
    if row.pgn.len() > GAME_BYTES {
        return Err(Error::Refused(Limit::GameBytes.to_string()));
    }
    parse(&row.pgn).map_err(|cause| Error::Refused(format!("the game could not be read back as PGN: {cause}")))?;
    Ok(row)
}
