//! A level's blind spots and wrong opinions, drawn afresh for each move that it makes.
//!
//! Both hold throughout the search. A move that is overlooked is overlooked in every line, and a square that is thought
//! good for a knight is thought so at every leaf. Noise that differed from node to node would cancel out with depth.

use riverrook_knowledge::bare_king;
use riverrook_rules::{Color, Game, Move, Placed, Role, zobrist};

use super::ladder::Faults;
use crate::network::Scale;
use crate::{EngineGame, Value, exchange};

/// Factors on the chance of overlooking a move. The plain case is a short capture forwards.
const QUIET: f32 = 1.5;
const SIDEWAYS: f32 = 1.4;
const BACKWARD: f32 = 2.2;
const EACH_FURTHER_SQUARE: f32 = 0.2;
const EACH_FURTHER_PLY: f32 = 0.4;
/// The eye follows the piece that has just moved.
const TAKES_LAST_MOVER: f32 = 0.2;
/// A victim worth this many centipawns halves the chance.
const STRIKING_VICTIM: f32 = 900.0;

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    seed: u64,
    oversight: f32,
    /// The largest error in one piece's worth, in the network's units.
    error: i32,
    /// The side that is finishing a won game by rule of thumb.
    finisher: Option<Color>,
    /// The root's own bias, for White. It is taken off, since it is the same in every line.
    offset: i32,
}

impl Handicap {
    pub(super) fn new<G: Game>(faults: Faults, finisher: Option<Color>, root: &G, scale: Scale, seed: u64) -> Self {
        let seed = zobrist::mix(seed ^ root.key() ^ u64::from(root.move_number()));
        let error = (f32::from(faults.misjudgement) * scale.pawn / 100.0).round() as i32;
        let handicap = Self { seed, oversight: faults.oversight, error, finisher, offset: 0 };
        Self { offset: handicap.bias_for_white(root), ..handicap }
    }

    /// Whether a legal move goes unseen, `ply` moves into a line.
    #[cold]
    pub(crate) fn overlooks<G: EngineGame>(&self, position: &G, mv: Move, last_move: Move, ply: usize) -> bool {
        let (mover, gain) = (position.mover(mv), exchange::gain(position, mv));
        // A side whose every move was overlooked would seem to be mated.
        if ply > 0 && (position.in_check() || mover.role() == Role::King && gain == 0) {
            return false;
        }
        let [from, to] = [mv.from(), mv.to()].map(|square| square.relative_to::<G>(mover.color()));
        let distance = from.rank::<G>().abs_diff(to.rank::<G>()).max(from.file::<G>().abs_diff(to.file::<G>()));
        let direction = match to.rank::<G>().cmp(&from.rank::<G>()) {
            std::cmp::Ordering::Greater => 1.0,
            std::cmp::Ordering::Equal => SIDEWAYS,
            std::cmp::Ordering::Less => BACKWARD,
        };
        let kind = match gain {
            0 => QUIET,
            _ if !last_move.is_null() && mv.to() == last_move.to() => TAKES_LAST_MOVER,
            _ => 1.0,
        };
        let difficulty = kind * direction / (1.0 + gain as f32 / STRIKING_VICTIM)
            * (1.0 + EACH_FURTHER_SQUARE * distance.saturating_sub(1) as f32)
            * (1.0 + EACH_FURTHER_PLY * ply as f32);
        let odds = self.oversight * difficulty;
        let roll = self.roll(zobrist::placed((mover, mv.from())) ^ u64::from(mv.to_bits()));
        (roll as f32) < odds / (1.0 + odds) * u32::MAX as f32
    }

    /// The level's own opinion of a position that the network gives `evaluation`.
    #[cold]
    pub(crate) fn misjudge<G: Game>(&self, position: &G, evaluation: Value) -> Value {
        let bias = self.bias_for_white(position) - self.offset;
        Value::evaluation(evaluation.0 + position.turn().pick(bias, -bias))
    }

    fn bias_for_white<G: Game>(&self, position: &G) -> i32 {
        if let Some(winner) = self.finisher {
            return bare_king::progress(position, winner) * winner.pick(1, -1);
        }
        let span = 2 * self.error as u64 + 1;
        let error = |placed: Placed| ((u64::from(self.roll(zobrist::placed(placed))) * span) >> 32) as i32 - self.error;
        position.pieces().map(error).sum()
    }

    /// A random number that is the same whenever this search asks about `subject`.
    fn roll(&self, subject: u64) -> u32 {
        zobrist::mix(self.seed ^ subject) as u32
    }
}
