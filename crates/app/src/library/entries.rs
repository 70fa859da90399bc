//! Opens a game of the library for editing, and saves it.

use riverrook_library::{Error, GameSummary, Owner, Stored, Version};
use riverrook_records::{AnyRecord, Loss};
use riverrook_rules::Notation;
use serde::{Deserialize, Serialize};

use crate::App;
use crate::api::Failure;
use crate::records::GameRecord;

/// A game as an editor needs it.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Entry {
    pub summary: GameSummary,
    /// To be sent back with a change, so that it cannot undo one that was made elsewhere.
    pub revision: u64,
    pub record: GameRecord,
    /// What it was before it was saved over, the latest first.
    pub versions: Vec<Version>,
    /// After a save: what PGN could not hold.
    pub losses: Vec<String>,
}

#[derive(Debug, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewEntry {
    pub record: GameRecord,
    #[ts(optional)]
    pub collection_id: Option<i64>,
}

#[derive(Debug, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveRequest {
    pub revision: u64,
    pub record: GameRecord,
}

#[derive(Debug, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RevertRequest {
    pub revision: u64,
    /// The `revision` of one of the game's `versions`.
    pub version: i64,
}

impl Entry {
    pub fn open(app: &App, owner: &Owner, id: i64, notation: Option<Notation>) -> Result<Self, Failure> {
        Self::after_losses(app, owner, id, notation, &[])
    }

    fn after_losses(
        app: &App,
        owner: &Owner,
        id: i64,
        notation: Option<Notation>,
        losses: &[Loss],
    ) -> Result<Self, Failure> {
        let Stored { revision, record, .. } = app.library.get(owner, id)?;
        Ok(Self {
            summary: app.library.summary(owner, id)?,
            revision,
            // An answer to a change must not fail once the change is made.
            record: GameRecord::new(&record, notation.filter(|notation| notation.suits(record.kind())))?,
            versions: app.library.versions(owner, id)?,
            losses: losses.iter().map(ToString::to_string).collect(),
        })
    }
}

impl NewEntry {
    /// Adds the game even if the library has its like, as "save as" does.
    pub fn add(self, app: &App, owner: &Owner, notation: Option<Notation>) -> Result<Entry, Failure> {
        let (id, losses) = app.library.add(owner, &within_limits(app, self.record)?, self.collection_id)?;
        Entry::after_losses(app, owner, id, notation, &losses)
    }
}

impl SaveRequest {
    pub fn apply(self, app: &App, owner: &Owner, id: i64, notation: Option<Notation>) -> Result<Entry, Failure> {
        let old = unchanged(app, owner, id, self.revision)?;
        let losses = app.library.save(owner, &old, &within_limits(app, self.record)?)?;
        app.followers.announce_change(id);
        Entry::after_losses(app, owner, id, notation, &losses)
    }
}

impl RevertRequest {
    pub fn apply(self, app: &App, owner: &Owner, id: i64, notation: Option<Notation>) -> Result<Entry, Failure> {
        app.library.revert(owner, &unchanged(app, owner, id, self.revision)?, self.version)?;
        app.followers.announce_change(id);
        Entry::open(app, owner, id, notation)
    }
}

/// The game, unless it has changed since it had this `revision`.
pub fn unchanged(app: &App, owner: &Owner, id: i64, revision: u64) -> Result<Stored, Failure> {
    let stored = app.library.get(owner, id)?;
    if stored.revision == revision { Ok(stored) } else { Err(Error::Stale(id).into()) }
}

fn within_limits(app: &App, record: GameRecord) -> Result<AnyRecord, Failure> {
    let record = record.into_record()?;
    app.limits.check_record(&record).map(|()| record)
}
