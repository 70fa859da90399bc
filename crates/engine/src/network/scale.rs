//! From a network's own units to what people read.

use std::ops::RangeInclusive;

use super::MOST_PIECES;
use crate::{Score, Value, Wdl};

/// What a network's units mean. The trainer measures these and stores them with the weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The worth of 100 centipawns of material.
    pub pawn: f32,
    /// The score that took three quarters of the points in quick self-play games.
    pub clear_lead: f32,
    pub odds: Odds,
}

/// The chance to win with a score. As the pieces come off, a lead must be larger to win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// The score that wins half of the games on an empty board and on a full one. Between them it is a straight line.
    pub even: [f32; 2],
    /// The units that multiply the odds by e.
    pub spread: f32,
}

impl Default for Scale {
    fn default() -> Self {
        Self { pawn: 100.0, clear_lead: 300.0, odds: Odds { even: [100.0; 2], spread: 200.0 } }
    }
}

/// The centipawns reported for a certain win that is not a mate. Evaluations stay below it.
pub(crate) const CERTAIN_CP: i32 = 20_000;

impl Scale {
    /// The range of each figure.
    pub const UNITS: RangeInclusive<f32> = 1.0..=10_000.0;
    /// With this many pieces on the board, a side that is 100 centipawns ahead wins half of its games.
    pub const MIDDLEGAME_PIECES: usize = 24;

    /// In the order of the network file.
    pub(super) fn figures(self) -> [f32; 5] {
        [self.pawn, self.clear_lead, self.odds.even[0], self.odds.even[1], self.odds.spread]
    }

    pub(super) fn from_figures([pawn, clear_lead, empty, full, spread]: [f32; 5]) -> Self {
        Self { pawn, clear_lead, odds: Odds { even: [empty, full], spread } }
    }

    pub(super) fn is_sound(self) -> bool {
        self.figures().iter().all(|units| Self::UNITS.contains(units))
    }

    pub fn centipawns(self, value: Value) -> i32 {
        if value.is_decisive() {
            return CERTAIN_CP * value.0.signum();
        }
        let centipawns = value.0 as f32 * 100.0 / self.odds.even_with(Self::MIDDLEGAME_PIECES);
        (centipawns.round() as i32).clamp(1 - CERTAIN_CP, CERTAIN_CP - 1)
    }

    pub fn score(self, value: Value) -> Score {
        value.moves_to_mate().map_or_else(|| Score::Cp(self.centipawns(value)), Score::Mate)
    }
}

impl Odds {
    /// The score that wins half of the games with this many pieces on the board.
    pub fn even_with(self, pieces: usize) -> f32 {
        let [empty, full] = self.even;
        empty + (full - empty) * pieces as f32 / MOST_PIECES as f32
    }

    pub fn wdl(self, value: Value, pieces: usize) -> Wdl {
        let chance = |value: Value| 1.0 / (1.0 + ((self.even_with(pieces) - value.0 as f32) / self.spread).exp());
        let [win, loss] = [value, -value].map(|value| (1000.0 * chance(value)).round() as u32);
        let loss = loss.min(1000 - win);
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_centipawns_win_half_of_the_middlegames_and_fewer_endings() {
        let scale = Scale { odds: Odds { even: [360.0, 40.0], spread: 90.0 }, ..Scale::default() };
        let lead = Value(120);
        assert_eq!(scale.centipawns(lead), 100);
        assert_eq!(scale.odds.wdl(lead, Scale::MIDDLEGAME_PIECES), Wdl { win: 500, draw: 435, loss: 65 });
        assert_eq!(scale.odds.wdl(-lead, 6), Wdl { win: 9, draw: 872, loss: 119 });
    }
}
