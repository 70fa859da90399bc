//! History heuristics: moves that caused cutoffs before are tried earlier and reduced less.

use std::marker::PhantomData;

use riverrook_knowledge::{Slot, Tally};
use riverrook_rules::{Game, Move, Piece, Role};

use super::path::Path;
use crate::tuning::tuning;
use crate::{EngineGame, Pages, Value};

type HistoryScore = Tally<16_384>;

/// The earlier moves that a move is judged as a continuation of, as offsets of the frames that they led to.
const CONTINUATIONS: [i8; 4] = [0, -1, -2, -3];

pub(super) struct Histories<G> {
    /// By side, by which of the move's two squares are attacked, and by those squares.
    quiet: Box<[[[HistoryScore; 1 << 14]; 4]; 2]>,
    /// By an earlier move's slot and this move's.
    continuation: Pages<HistoryScore>,
    /// By slot and victim.
    noisy: Vec<[HistoryScore; Role::COUNT]>,
    game: PhantomData<G>,
}

impl<G: EngineGame> Histories<G> {
    const SLOTS: usize = Piece::COUNT * G::SQUARES;

    pub fn new() -> Self {
        Self {
            quiet: vec![[[HistoryScore::default(); _]; _]; 2].try_into().expect("the length matches"),
            continuation: Pages::zeroed(Self::SLOTS * Self::SLOTS),
            noisy: vec![Default::default(); Self::SLOTS],
            game: PhantomData,
        }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().as_flattened_mut().fill(Default::default());
        self.continuation.clear();
        self.noisy.fill(Default::default());
    }

    /// A function that scores the quiet moves of the path's present position.
    #[inline(always)]
    pub fn quiet_scorer(&self, path: &Path<G>) -> impl Fn(Move) -> i32 {
        let (position, threats) = (path.position(), *path.threats(0));
        let quiet = &self.quiet[position.turn().index()];
        let row = |offset| &self.continuation[path.frame(offset).arrival.index() * Self::SLOTS..][..Self::SLOTS];
        let rows = [row(CONTINUATIONS[0]), row(CONTINUATIONS[1]), row(CONTINUATIONS[2]), row(CONTINUATIONS[3])];
        #[inline(always)]
        move |mv| {
            let slot = Slot::of(position, mv).index();
            quiet[threats.exposure(mv)][squares::<G>(mv)].get() * 3 / 4
                + rows[0][slot].get()
                + rows[1][slot].get()
                + (rows[2][slot].get() + rows[3][slot].get()) / 2
        }
    }

    #[inline]
    pub fn noisy(&self, position: &G, mv: Move) -> i32 {
        self.noisy[Slot::of(position, mv).index()][victim(position, mv)].get()
    }

    /// Rewards or punishes a move of the path's present position.
    #[inline]
    pub fn update(&mut self, path: &Path<G>, mv: Move, bonus: i32) {
        let position = path.position();
        let slot = Slot::of(position, mv);
        if position.is_noisy(mv) {
            self.noisy[slot.index()][victim(position, mv)].push(bonus);
        } else {
            self.quiet[position.turn().index()][path.threats(0).exposure(mv)][squares::<G>(mv)].push(bonus);
            self.update_continuations(path, 0, slot, bonus);
        }
    }

    /// Rewards or punishes the opponent's move into the present position, if it was quiet.
    #[inline]
    pub fn update_last_move(&mut self, path: &Path<G>, bonus: i32, with_continuations: bool) {
        let frame = path.frame(0);
        if frame.arrived_quietly {
            let mv = path.last_move();
            self.quiet[(!path.position().turn()).index()][path.threats(-1).exposure(mv)][squares::<G>(mv)].push(bonus);
            if with_continuations {
                self.update_continuations(path, -1, frame.arrival, bonus);
            }
        }
    }

    /// Scores that move by what it did to the evaluation. Most quiet moves end at the horizon or are pruned soon, and
    /// no search teaches the histories anything about them.
    #[inline]
    pub fn judge_last_move(&mut self, path: &Path<G>, evaluation: Option<Value>) {
        if let Some(gain) = path.last_move_gain(evaluation) {
            let tuning = tuning::<G>();
            let (merit, limit) = (tuning.history_evaluation_slope * gain, tuning.history_evaluation_limit);
            let bonus = merit.clamp(-limit, limit) + tuning.history_evaluation_base;
            self.update_last_move(path, bonus, G::EVALUATION_TEACHES_WIDELY);
        }
    }

    /// Rewards the quiet move into the present position, which was reduced and yet beat alpha at the full `depth`.
    #[inline]
    pub fn reward_surprise(&mut self, path: &Path<G>, depth: i32) {
        self.update_continuations(path, -1, path.frame(0).arrival, Self::bonus(depth));
    }

    /// `origin` is the offset of the frame that the move was played from.
    #[inline]
    fn update_continuations(&mut self, path: &Path<G>, origin: i8, slot: Slot, bonus: i32) {
        for offset in CONTINUATIONS {
            let earlier = path.frame(origin + offset).arrival;
            if earlier != Slot::NONE {
                self.continuation[earlier.index() * Self::SLOTS + slot.index()].push(bonus);
            }
        }
    }

    pub fn bonus(depth: i32) -> i32 {
        (tuning::<G>().history_bonus_slope * (2 * depth - 1) / 2).min(tuning::<G>().history_bonus_limit)
    }

    /// For a move that failed after `earlier` others had. The later it came, the less it stood in the way.
    pub fn malus(depth: i32, earlier: i32) -> i32 {
        let full = (tuning::<G>().history_malus_slope * (2 * depth - 1) / 2).min(tuning::<G>().history_malus_limit);
        -full * 6 / (5 + earlier)
    }
}

/// The origin comes first, so that a piece's moves share cache lines.
#[inline]
fn squares<G: Game>(mv: Move) -> usize {
    mv.from().index() * G::SQUARES + mv.to().index()
}

/// A promotion that captures nothing is filed under the king, which is never a victim.
#[inline]
fn victim<G: Game>(position: &G, mv: Move) -> usize {
    position.captured(mv).unwrap_or(Role::King).index()
}
