//! Moves games between collections, and back.

use std::collections::HashSet;

use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::collections::add_member;
use crate::games::revision;
use crate::tree::Tree;
use crate::{Library, Owner, Result};

/// Where games were before a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct FormerPlaces {
    pub games: Vec<i64>,
    pub memberships: Vec<Membership>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Membership {
    pub game: i64,
    pub collection: i64,
    /// Gives the order within the collection.
    pub place: i64,
}

impl Library {
    /// Puts games at the end of a collection, or in none. Unless they are to `stay`, they leave all others.
    pub fn move_games(&self, owner: &Owner, ids: &[i64], to: Option<i64>, stay: bool) -> Result<FormerPlaces> {
        self.store(owner, |transaction| {
            to.map_or(Ok(()), |to| Tree::read(transaction, owner)?.check(to))?;
            let mut select = transaction.prepare_cached("SELECT collection, place FROM members WHERE game = ?")?;
            let (mut former, mut seen) = (FormerPlaces { games: Vec::new(), memberships: Vec::new() }, HashSet::new());
            for &game in ids.iter().filter(|&&id| seen.insert(id)) {
                revision(transaction, owner, game)?;
                former.games.push(game);
                let read = |row: &rusqlite::Row| Ok(Membership { game, collection: row.get(0)?, place: row.get(1)? });
                former.memberships.extend(select.query_map([game], read)?.collect::<Result<Vec<_>, _>>()?);
                if !stay {
                    transaction.prepare_cached("DELETE FROM members WHERE game = ?")?.execute([game])?;
                }
                to.map_or(Ok(()), |to| add_member(transaction, to, game))?;
            }
            Ok(former)
        })
    }

    /// Undoes a move. A game whose place has gone goes to the end of its collection, if that is still there.
    pub fn move_games_back(&self, owner: &Owner, former: &FormerPlaces) -> Result<()> {
        let mut memberships = former.memberships.clone();
        memberships.sort_unstable_by_key(|membership| membership.place);
        self.store(owner, |transaction| {
            for &game in &former.games {
                revision(transaction, owner, game)?;
                transaction.prepare_cached("DELETE FROM members WHERE game = ?")?.execute([game])?;
            }
            // All owners' places are numbered together, so a request may only fill a gap.
            let mut insert = transaction.prepare_cached(
                "INSERT INTO members (place, collection, game)
                 SELECT iif(?1 BETWEEN 1 AND (SELECT max(place) FROM members)
                            AND NOT EXISTS (SELECT 1 FROM members WHERE place = ?1), ?1, NULL), id, ?3
                 FROM collections WHERE id = ?2 AND owner = ?4
                 ON CONFLICT DO NOTHING",
            )?;
            for &Membership { game, collection, place } in &memberships {
                revision(transaction, owner, game)?;
                insert.execute(params![place, collection, game, owner.name])?;
            }
            Ok(())
        })
    }
}
