//! Time management: how much of the clock one move may take.

use std::time::Duration;

use crate::network::MOST_PIECES;
use crate::{Clock, Limits};

/// The number of moves that a sudden-death clock is spread over.
const HORIZON: u32 = 28;
/// The share of future increments that is spent in advance.
const INCREMENT_SHARE: f64 = 0.8;
/// The hard limit, as a multiple of the usual time and as a share of the clock.
const MOST_STRETCH: f64 = 6.0;
const MOST_OF_CLOCK: f64 = 0.6;
/// The factor on the usual time, by the number of iterations for which the best move has held.
const STABILITY_FACTORS: [f64; 5] = [1.7, 1.25, 1.03, 0.9, 0.82];
/// The factors for an empty board and for a full one, with a straight line between. Depth tells most in an ending.
const PHASE_FACTORS: [f64; 2] = [1.38, 0.83];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    /// After about this long no new iteration starts.
    soft: Option<Duration>,
    /// After this long the search stops wherever it is.
    pub hard: Option<Duration>,
}

/// How settled the choice of move is after an iteration.
pub(crate) struct Confidence {
    pub stable_iterations: usize,
    /// The share of all nodes that went into the best move. A high share means that the others were easily refuted.
    pub best_move_effort: f64,
    /// How far the score has fallen since the iteration before, in the network's units.
    pub score_drop: i32,
    pub only_move: bool,
    pub pieces: usize,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        let budget = limits.clock.map_or(Self::default(), |clock| Self::from_clock(clock, limits.move_overhead));
        Self { hard: budget.hard.into_iter().chain(limits.movetime).min(), ..budget }
    }

    fn from_clock(clock: Clock, overhead: Duration) -> Self {
        let available = clock.remaining.saturating_sub(overhead).as_secs_f64();
        let moves = f64::from(clock.moves_to_go.unwrap_or(HORIZON).clamp(1, HORIZON));
        let income = (clock.increment.as_secs_f64() - overhead.as_secs_f64()) * INCREMENT_SHARE * (moves - 1.0);
        let usual = ((available + income) / moves).max(available / 100.0);
        let hard = (usual * MOST_STRETCH).min(available * MOST_OF_CLOCK);
        Self { soft: Duration::try_from_secs_f64(usual.min(hard)).ok(), hard: Duration::try_from_secs_f64(hard).ok() }
    }

    /// Whether another iteration is not worth starting.
    pub fn is_spent(&self, elapsed: Duration, confidence: &Confidence) -> bool {
        let stability = STABILITY_FACTORS[confidence.stable_iterations.min(STABILITY_FACTORS.len() - 1)];
        let effort = 2.15 - 1.7 * confidence.best_move_effort;
        let trouble = (1.0 + f64::from(confidence.score_drop) / 120.0).clamp(0.9, 1.4);
        let [empty, full] = PHASE_FACTORS;
        let phase = empty + (full - empty) * confidence.pieces.min(MOST_PIECES) as f64 / MOST_PIECES as f64;
        let factor = if confidence.only_move { 0.02 } else { stability * effort * trouble * phase };
        self.soft.is_some_and(|soft| elapsed.as_secs_f64() >= soft.as_secs_f64() * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hard_limit_leaves_the_overhead_on_the_clock() {
        let overhead = Duration::from_millis(10);
        for remaining in [0, 1, 11, 500, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 5, 30_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let budget = Budget::from_clock(Clock { remaining, increment, moves_to_go }, overhead);
                    assert!(budget.hard.unwrap() <= remaining.saturating_sub(overhead));
                    assert!(budget.soft <= budget.hard);
                }
            }
        }
    }
}
