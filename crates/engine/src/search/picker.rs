//! Move ordering. Alpha-beta is fastest when the best move comes first, and most nodes need only one or two, so moves
//! are generated in stages and sorted no further than they are asked for.

use arrayvec::ArrayVec;
use riverrook_rules::{Move, MoveKind};

use super::history::Histories;
use super::path::Path;
use crate::{EngineGame, exchange};

/// No placement of pieces, reachable or not, has more moves than this.
const MOST_MOVES: usize = 272;
/// How many points of history a centipawn of captured material is worth.
const VICTIM_WEIGHT: i32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    WinningNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    LosingNoisy,
}

/// A score above a move's bits, so that the best move is the largest number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(i64);

impl Scored {
    #[inline]
    fn new(mv: Move, score: i32) -> Self {
        Self(i64::from(score) << 32 | i64::from(mv.to_bits()))
    }

    #[inline]
    fn mv(self) -> Move {
        Move::from_bits(self.0 as u16)
    }

    #[inline]
    fn score(self) -> i32 {
        (self.0 >> 32) as i32
    }
}

pub(super) struct Picker {
    stage: Stage,
    hash_move: Move,
    killer: Move,
    /// If set, only the noisy moves that net this much are wanted.
    exchange_floor: Option<i32>,
    wants_quiets: bool,
    /// The losing noisy moves, put aside at the front, and behind them the moves of the present stage.
    moves: ArrayVec<Scored, MOST_MOVES>,
    losing: usize,
    losing_tried: usize,
}

impl Picker {
    /// Every legal move. `hash_move` is legal or null; `killer` may be anything.
    #[inline]
    pub fn all(hash_move: Move, killer: Move) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer,
            exchange_floor: None,
            wants_quiets: true,
            moves: ArrayVec::new(),
            losing: 0,
            losing_tried: 0,
        }
    }

    /// The noisy moves whose exchange nets at least `floor`.
    #[inline]
    pub fn noisy(floor: i32) -> Self {
        let mut picker = Self::all(Move::NULL, Move::NULL);
        (picker.exchange_floor, picker.wants_quiets) = (Some(floor), false);
        picker
    }

    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether the last move has just passed an exchange test.
    #[inline]
    pub fn is_at_winning_noisy(&self) -> bool {
        self.stage == Stage::WinningNoisy
    }

    pub fn next<G: EngineGame>(&mut self, path: &Path<G>, histories: &Histories<G>) -> Option<Move> {
        let position = path.position();
        loop {
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::GenerateNoisy;
                    if !self.hash_move.is_null() {
                        return Some(self.hash_move);
                    }
                }
                Stage::GenerateNoisy => {
                    self.stage = Stage::WinningNoisy;
                    position.for_each_move(MoveKind::Noisy, |mv| {
                        let score = VICTIM_WEIGHT * exchange::gain(position, mv) + histories.noisy(position, mv) / 2;
                        self.moves.push(Scored::new(mv, score));
                    });
                }
                Stage::WinningNoisy => match self.take_best() {
                    Some(best) if best.mv() == self.hash_move => {}
                    Some(best) => {
                        // A capture with a good record may lose a little.
                        let floor = self.exchange_floor.unwrap_or(-best.score() / 96);
                        if best.mv().underpromotion().is_none() && exchange::at_least(position, best.mv(), floor) {
                            return Some(best.mv());
                        }
                        self.put_aside(best);
                    }
                    None if self.exchange_floor.is_some() => return None,
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    let (killer, fresh) = (self.killer, self.killer != self.hash_move && !self.killer.is_null());
                    if self.wants_quiets && fresh && position.is_legal(killer) && !position.is_noisy(killer) {
                        return Some(killer);
                    }
                }
                Stage::GenerateQuiet if self.wants_quiets => {
                    self.stage = Stage::Quiet;
                    let score = histories.quiet_scorer(path);
                    position.for_each_move(MoveKind::Quiet, |mv| self.moves.push(Scored::new(mv, score(mv))));
                }
                Stage::Quiet if self.wants_quiets => match self.take_best().map(Scored::mv) {
                    Some(mv) if mv == self.hash_move || mv == self.killer => {}
                    Some(mv) => return Some(mv),
                    None => self.stage = Stage::LosingNoisy,
                },
                Stage::GenerateQuiet | Stage::Quiet | Stage::LosingNoisy => {
                    self.stage = Stage::LosingNoisy;
                    self.losing_tried += 1;
                    return self.moves[..self.losing].get(self.losing_tried - 1).map(|scored| scored.mv());
                }
            }
        }
    }

    /// Removes the best move of the present stage. Each move's place rides in the spare bits of its number, which
    /// makes the scan a plain maximum with no branch.
    #[inline]
    fn take_best(&mut self) -> Option<Scored> {
        let numbered =
            self.moves[self.losing..].iter().enumerate().map(|(index, scored)| scored.0 | (index as i64) << 16);
        let index = usize::from((numbered.max()? >> 16) as u16);
        Some(self.moves.swap_remove(self.losing + index))
    }

    #[inline]
    fn put_aside(&mut self, scored: Scored) {
        let last = self.moves.len();
        self.moves.push(scored);
        self.moves.swap(self.losing, last);
        self.losing += 1;
    }
}
