//! The sessions of the games that were played here.

use std::collections::BTreeSet;

use riverrook_records::GameResult;
use riverrook_rules::GameKind;

use crate::summary::parsed;
use crate::{Library, Owner, Result};

impl Library {
    /// The results and sessions of the latest `limit` games that were played to their end, the latest first.
    pub fn finished_sessions(&self, owner: &Owner, game: GameKind, limit: u32) -> Result<Vec<(GameResult, String)>> {
        let source = played_games(owner);
        let sql = format!(
            "SELECT result, session FROM {source} owner = ? AND game = ? AND session IS NOT NULL
             AND status = 'listed' AND result <> '*' ORDER BY id DESC LIMIT ?"
        );
        self.database.read(|transaction| {
            let mut select = transaction.prepare_cached(&sql)?;
            let rows = select.query_map((&owner.name, game.name(), limit), |row| Ok((parsed(row, 0)?, row.get(1)?)))?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    /// The games that were played here rather than imported.
    pub fn played_here(&self, owner: &Owner) -> Result<BTreeSet<i64>> {
        let sql = format!("SELECT id FROM {} owner = ? AND session IS NOT NULL", played_games(owner));
        self.database.read(|transaction| {
            let mut select = transaction.prepare_cached(&sql)?;
            Ok(select.query_map([&owner.name], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }
}

/// The start of a query. A visitor's games are found by their owner, and those at home among the played ones.
fn played_games(owner: &Owner) -> &'static str {
    if owner.name.is_empty() {
        "records CROSS JOIN games USING (id) WHERE"
    } else {
        "games CROSS JOIN records USING (id) WHERE owner <> '' AND"
    }
}

/// The part of a session that a list of games shows. The rest may name the server's programs.
pub(crate) fn players(session: &str) -> Option<serde_json::Value> {
    let mut session: serde_json::Map<_, _> = serde_json::from_str(session).ok()?;
    session.retain(|key, _| key == "white" || key == "black");
    Some(session.into())
}
