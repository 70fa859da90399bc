//! Move ordering. Alpha-beta is fastest when the best move comes first, and most nodes need only one or two, so moves
//! are generated in stages and sorted no further than they are asked for.

use arrayvec::ArrayVec;
use riverrook_rules::{Bitboard, Move, MoveKind, Role};

use super::history::Histories;
use super::path::Path;
use crate::tuning::tuning;
use crate::{EngineGame, exchange};

/// A power of two above the 27 moves of each of sixteen queens.
const MOST_MOVES: usize = 512;
/// How many points of history a centipawn of captured material is worth.
const VICTIM_WEIGHT: i32 = 16;
/// The keys that are compared at once.
const LANES: usize = 8;

/// The moves of one stage, handed out best first.
pub(super) struct Queue {
    moves: [Move; MOST_MOVES],
    /// Each move's score above its place in `moves`, so that finding the best is a plain maximum, which vectorises.
    keys: [i32; MOST_MOVES + LANES],
    length: usize,
}

impl Queue {
    const TAKEN: i32 = i32::MIN;
    pub const EMPTY: Self = Self { moves: [Move::NULL; _], keys: [Self::TAKEN; _], length: 0 };

    #[inline(always)]
    fn fill<G: EngineGame>(&mut self, position: &G, kind: MoveKind, score: impl Fn(Move) -> i32) {
        let mut length = 0;
        position.for_each_move(
            kind,
            #[inline(always)]
            |mv| {
                self.moves[length % MOST_MOVES] = mv;
                length += 1;
            },
        );
        for (index, (key, &mv)) in self.keys.iter_mut().zip(&self.moves[..length]).enumerate() {
            *key = score(mv) * MOST_MOVES as i32 + index as i32;
        }
        self.keys[length..][..LANES].fill(Self::TAKEN);
        self.length = length;
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        let mut best = [Self::TAKEN; LANES];
        for keys in &self.keys.as_chunks::<LANES>().0[..self.length.div_ceil(LANES)] {
            best = std::array::from_fn(|lane| best[lane].max(keys[lane]));
        }
        let key = best.into_iter().max().filter(|&key| key != Self::TAKEN)?;
        let index = key as usize % MOST_MOVES;
        self.keys[index] = Self::TAKEN;
        Some((self.moves[index], key >> MOST_MOVES.ilog2()))
    }
}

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

pub(super) struct Picker {
    stage: Stage,
    hash_move: Move,
    killer: Move,
    /// If set, only the noisy moves that net this much are wanted.
    exchange_floor: Option<i32>,
    wants_quiets: bool,
    queue: Queue,
    losing: ArrayVec<Move, MOST_MOVES>,
    losing_tried: usize,
}

impl Picker {
    pub const IDLE: Self = Self {
        stage: Stage::LosingNoisy,
        hash_move: Move::NULL,
        killer: Move::NULL,
        exchange_floor: None,
        wants_quiets: false,
        queue: Queue::EMPTY,
        losing: ArrayVec::new_const(),
        losing_tried: 0,
    };

    /// Starts on every legal move. `hash_move` is legal or null; `killer` may be anything.
    #[inline]
    pub fn start(&mut self, hash_move: Move, killer: Move) {
        (self.stage, self.hash_move, self.killer) = (Stage::HashMove, hash_move, killer);
        (self.exchange_floor, self.wants_quiets, self.losing_tried) = (None, true, 0);
        self.losing.clear();
    }

    /// Starts on the noisy moves whose exchange nets at least `floor`.
    #[inline]
    pub fn start_noisy(&mut self, floor: i32) {
        self.start(Move::NULL, Move::NULL);
        self.exchange_floor = Some(floor);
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

    #[inline(always)]
    pub fn next<G: EngineGame>(&mut self, path: &Path<G>, histories: &Histories<G>) -> Option<Move> {
        let position = path.position();
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            if !self.hash_move.is_null() {
                return Some(self.hash_move);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::WinningNoisy;
            self.generate_noisy(position, histories);
        }
        if self.stage == Stage::WinningNoisy {
            let winning = self.next_winning_noisy(position);
            if winning.is_some() || self.exchange_floor.is_some() {
                return winning;
            }
            self.stage = Stage::Killer;
        }
        if self.wants_quiets
            && let Some(mv) = self.next_quiet(path, histories)
        {
            return Some(mv);
        }
        self.stage = Stage::LosingNoisy;
        self.losing_tried += 1;
        self.losing.get(self.losing_tried - 1).copied()
    }

    /// Most valuable victim first, and among equals the capture with the best record.
    #[inline(never)]
    fn generate_noisy<G: EngineGame>(&mut self, position: &G, histories: &Histories<G>) {
        let score = |mv| VICTIM_WEIGHT * exchange::gain(position, mv) + histories.noisy(position, mv) / 2;
        self.queue.fill(position, MoveKind::Noisy, score);
    }

    #[inline(never)]
    fn next_winning_noisy<G: EngineGame>(&mut self, position: &G) -> Option<Move> {
        loop {
            let (mv, score) = self.queue.take_best()?;
            if mv == self.hash_move {
                continue;
            }
            // A capture with a good record may lose a little.
            let floor = self.exchange_floor.unwrap_or(-score / 96);
            if mv.underpromotion().is_none() && exchange::at_least(position, mv, floor) {
                return Some(mv);
            }
            self.losing.push(mv);
        }
    }

    #[inline(never)]
    fn next_quiet<G: EngineGame>(&mut self, path: &Path<G>, histories: &Histories<G>) -> Option<Move> {
        let (position, killer) = (path.position(), self.killer);
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            if killer != self.hash_move && !killer.is_null() && position.is_legal(killer) && !position.is_noisy(killer)
            {
                return Some(killer);
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            self.generate_quiet(path, histories);
        }
        let next = std::iter::from_fn(|| self.queue.take_best()).find(|&(mv, _)| mv != self.hash_move && mv != killer);
        self.wants_quiets = next.is_some();
        next.map(|(mv, _)| mv)
    }

    /// By history and by the threats that a move flees or runs into. Checks are moved up, so that late move pruning
    /// does not hide a mate.
    #[inline(never)]
    fn generate_quiet<G: EngineGame>(&mut self, path: &Path<G>, histories: &Histories<G>) {
        let (position, history, tuning) = (path.position(), histories.quiet_scorer(path), tuning::<G>());
        let (threats, [mut checking, mut dangerous]) = (path.threats(0), [[G::Bits::EMPTY; Role::COUNT]; 2]);
        for &role in G::ROLES {
            checking[role.index()] = position.checking_squares(role);
            dangerous[role.index()] = threats.to::<G>(role);
        }
        self.queue.fill(
            position,
            MoveKind::Quiet,
            #[inline(always)]
            |mv| {
                let role = position.mover(mv).role().index();
                let leaves = |squares: G::Bits| i32::from(squares.has(mv.from())) - i32::from(squares.has(mv.to()));
                history(mv)
                    + tuning.check_bonus * i32::from(checking[role].has(mv.to()))
                    + tuning.flight_bonus * leaves(dangerous[role])
                    + tuning.shelter_bonus * leaves(threats.by_any)
            },
        );
    }
}
