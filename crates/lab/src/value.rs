//! What the algorithms pass up and down the tree.
//!
//! Every value is from the side of whoever is to move, so both sides maximise, and a value changes its sign as it
//! backs up a ply. This form of minimax is called negamax.

use std::ops::Neg;

use riverrook_engine::Score;
use riverrook_rules::Move;

/// Centipawns, with mates beyond all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value(i32);

impl Value {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(i32::MAX);
    const MATE: i32 = 2_000_000_000;
    const MOST_CENTIPAWNS: i32 = 1_000_000_000;

    #[inline]
    pub fn centipawns(cp: i32) -> Self {
        Self(cp.clamp(-Self::MOST_CENTIPAWNS, Self::MOST_CENTIPAWNS))
    }

    /// The mover has lost, `ply` plies from the root. A later loss is less bad, so a nearer mate scores higher.
    #[inline]
    pub fn lost_at(ply: i32) -> Self {
        Self(ply - Self::MATE)
    }

    /// The same value, with a mate so many plies further off.
    #[inline]
    pub fn delayed(self, plies: i32) -> Self {
        if self.is_mate() { Self(self.0 - plies * self.0.signum()) } else { self }
    }

    /// A mate counts its moves from the root. An infinite value is no score.
    pub fn score(self) -> Option<Score> {
        let mate = || Score::Mate((Self::MATE - self.0.abs() + 1) / 2 * self.0.signum());
        (self.0.abs() <= Self::MATE).then(|| if self.is_mate() { mate() } else { Score::Cp(self.0) })
    }

    #[inline]
    fn is_mate(self) -> bool {
        self.0.abs() > Self::MOST_CENTIPAWNS
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The values that could still change the choice of move at the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    /// The mover can get this much elsewhere.
    pub alpha: Value,
    /// The opponent can hold the mover to this much elsewhere.
    pub beta: Value,
}

impl Window {
    pub const FULL: Self = Self { alpha: Value(-i32::MAX), beta: Value::INFINITE };

    /// The same window as the opponent sees it.
    #[inline]
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A value, and the moves that lead to the leaf which it came from.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub value: Value,
    /// The last move first, since a line grows as it backs up.
    reversed: Vec<Move>,
}

impl Line {
    /// Any move is better than this.
    pub const WORST: Self = Self::leaf(Window::FULL.alpha);

    #[inline]
    pub const fn leaf(value: Value) -> Self {
        Self { value, reversed: Vec::new() }
    }

    /// Becomes `mv` followed by the opponent's `reply`, if that is better. Of equal moves, the first stays.
    #[inline]
    pub fn keep_better(&mut self, mv: Move, reply: Self) {
        if -reply.value > self.value {
            *self = Self { value: -reply.value, reversed: reply.reversed };
            self.reversed.push(mv);
        }
    }

    #[inline]
    pub fn first_move(&self) -> Option<Move> {
        self.reversed.last().copied()
    }

    pub fn moves(&self) -> Vec<Move> {
        self.reversed.iter().rev().copied().collect()
    }
}
