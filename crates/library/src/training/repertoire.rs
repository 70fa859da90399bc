//! The positions and moves of an owner's repertoire.

use std::collections::HashSet;

use riverrook_records::{NodeId, Record};
use riverrook_rules::{Color, Game, Move};
use rusqlite::params;

use super::decks::side_name;
use crate::{Library, Owner, Result};

/// The glyphs `?` and `??`.
const BAD_MOVES: [u8; 2] = [2, 4];

/// What names a position's exercise, by whatever move order it arose, and in xiangqi on whichever wing.
pub fn position_subject<G: Game>(position: &G) -> i64 {
    position.mirrored().map_or(position.key(), |mirrored| mirrored.key().min(position.key())).cast_signed()
}

/// A record's moves, each with the position before it, short of null moves and of those of `side` that are marked bad.
pub fn repertoire_nodes<G: Game>(record: &Record<G>, side: Color) -> impl Iterator<Item = (NodeId, G)> {
    let mut reached = HashSet::from([NodeId::ROOT]);
    record.walk().filter(move |(node, before)| {
        let is_bad = before.turn() == side && record.notes(*node).glyphs.iter().any(|it| BAD_MOVES.contains(it));
        let is_reached = record.parent(*node).is_some_and(|parent| reached.contains(&parent));
        is_reached && !is_bad && !record.move_at(*node).is_null() && reached.insert(*node)
    })
}

impl Library {
    /// For each position, the moves that the repertoire for `side` has in it or in its mirror image, as last read.
    pub fn repertoire_moves<G: Game>(&self, owner: &Owner, side: Color, positions: &[G]) -> Result<Vec<Vec<Move>>> {
        self.database.read(|transaction| {
            let mut select = transaction.prepare_cached(
                "SELECT move FROM decks CROSS JOIN repertoire_moves ON deck = id AND key = ?
                 WHERE owner = ? AND side = ? GROUP BY move ORDER BY min(repertoire_moves.rowid)",
            )?;
            let mut stored = |position: &G| -> Result<Vec<Move>> {
                let parameters = params![position.key().cast_signed(), owner.name, side_name(side)];
                Ok(select.query_map(parameters, |row| row.get(0).map(Move::from_bits))?.collect::<Result<_, _>>()?)
            };
            let moves_in = |position: &G| {
                let mut moves = stored(position)?;
                let mirrored = position.mirrored().map(|mirrored| stored(&mirrored)).transpose()?;
                moves.extend(mirrored.into_iter().flatten().map(Move::mirrored::<G>));
                let mut seen = HashSet::new();
                moves.retain(|&mv| position.is_legal(mv) && seen.insert(mv));
                Ok(moves)
            };
            positions.iter().map(moves_in).collect()
        })
    }
}
