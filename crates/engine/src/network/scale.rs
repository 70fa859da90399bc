//! From a network's own units to what people read.

use std::ops::RangeInclusive;

use crate::{Score, Value, Wdl};

/// What a network's units mean. The trainer measures these and stores them with the weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The units that are reported as 100 centipawns.
    pub pawn: f32,
    /// The score at which half of the self-play games were won.
    pub even_odds: f32,
    /// The units that multiply the odds of a win by e.
    pub spread: f32,
}

impl Default for Scale {
    fn default() -> Self {
        Self { pawn: 100.0, even_odds: 200.0, spread: 200.0 }
    }
}

/// The centipawns reported for a certain win that is not a mate. Evaluations stay below it.
const CERTAIN_CP: i32 = 20_000;

impl Scale {
    /// The range of each of the three figures.
    pub const UNITS: RangeInclusive<f32> = 1.0..=10_000.0;

    pub(super) fn is_sound(self) -> bool {
        [self.pawn, self.even_odds, self.spread].iter().all(|units| Self::UNITS.contains(units))
    }

    pub fn centipawns(self, value: Value) -> i32 {
        if value.is_decisive() {
            return CERTAIN_CP * value.0.signum();
        }
        ((value.0 as f32 * 100.0 / self.pawn).round() as i32).clamp(1 - CERTAIN_CP, CERTAIN_CP - 1)
    }

    pub fn score(self, value: Value) -> Score {
        value.moves_to_mate().map_or_else(|| Score::Cp(self.centipawns(value)), Score::Mate)
    }

    /// The chance that a side with this score wins.
    pub fn win_chance(self, value: Value) -> f32 {
        1.0 / (1.0 + ((self.even_odds - value.0 as f32) / self.spread).exp())
    }

    pub fn wdl(self, value: Value) -> Wdl {
        let [win, loss] = [value, -value].map(|value| (1000.0 * self.win_chance(value)).round() as u32);
        let loss = loss.min(1000 - win);
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}
