//! The positions since the last move that cannot be undone, on through the path of the search.

use riverrook_knowledge::{Knowledge, Value};
use riverrook_rules::Move;

use super::player::MAX_PLY;
use crate::words::{copy, fetch};

/// More than either game's move limit and the longest path.
const PLACES: usize = 128 + MAX_PLY;

#[derive(Debug)]
#[repr(C)]
pub(super) struct Line<G> {
    positions: [G; PLACES],
    /// Apart from the positions, so that looking for a repetition reads little memory.
    keys: [u32; PLACES],
    moves: [Move; PLACES],
}

impl<G: Knowledge> Line<G> {
    #[inline(always)]
    pub fn at(&self, place: usize) -> &G {
        &self.positions[place]
    }

    /// Begins the line anew.
    #[inline(always)]
    pub fn begin(&mut self, position: &G) {
        // SAFETY: both are references.
        unsafe { copy(position, &mut self.positions[0]) };
        self.keys[0] = position.key() as u32;
    }

    /// Drops all that is before `place`.
    #[inline(always)]
    pub fn begin_at(&mut self, place: usize) {
        // SAFETY: both are places in the array.
        unsafe { copy(&raw const self.positions[place], &raw mut self.positions[0]) };
        self.keys[0] = self.keys[place];
    }

    /// Makes the position after `place`, by a legal move or by a pass when not in check.
    #[inline(always)]
    pub fn advance(&mut self, place: usize, mv: Move) {
        // SAFETY: both are places in the array.
        unsafe { copy(&raw const self.positions[place], &raw mut self.positions[place + 1]) };
        fetch!(&self.positions[place + 1]);
        if mv.is_null() {
            self.positions[place + 1].pass_unchecked();
        } else {
            self.positions[place + 1].play_unchecked(mv);
        }
        (self.moves[place], self.keys[place + 1]) = (mv, self.positions[place + 1].key() as u32);
    }

    /// The score if the game ends at `place` by repetition, the move limit or lack of material. One repetition is
    /// enough if all of it lies beyond `root`.
    #[inline(always)]
    pub fn verdict(&self, place: usize, reach: usize, root: usize) -> Option<Value> {
        let (position, key) = (&self.positions[place], self.keys[place]);
        let (mut distance, mut repeats, mut first) = (4, 0, 0);
        while distance <= reach && repeats < 2 {
            if self.keys[place - distance] == key {
                first = place - distance;
                repeats += if first > root { 2 } else { 1 };
            }
            distance += 2;
        }
        if repeats >= 2 {
            return Some(if G::REPETITION_CAN_LOSE { self.ruling(first, place) } else { Value::DRAW });
        }
        (position.quiet_plies() >= G::MOVE_LIMIT || position.is_dead()).then_some(Value::DRAW)
    }

    #[inline(never)]
    fn ruling(&self, first: usize, last: usize) -> Value {
        let winner = G::judge_repetition(&self.positions[first..=last], &self.moves[first..last]).winner;
        let win = Value::ruling_at(MAX_PLY);
        winner.map_or(Value::DRAW, |winner| if winner == self.positions[last].turn() { win } else { -win })
    }
}
