//! The search's own score.

use core::ops::{Add, Neg, Sub};

/// The deepest that a line can go.
pub const MAX_PLY: usize = 128;

/// A score for the side to move, in the network's units.
///
/// From zero outwards come evaluations, wins that a tablebase proves, wins by a repetition ruling, and mates. A nearer
/// win scores higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub i32);

impl Value {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(32_001);
    const MATE: i32 = 32_000;
    const RULING: i32 = 31_000;
    const PROVEN: i32 = 30_000;
    const MAX_EVALUATION: i32 = 20_000;

    /// A static evaluation, kept clear of the decisive scores.
    #[inline]
    pub fn evaluation(units: i32) -> Self {
        Self(units.clamp(-Self::MAX_EVALUATION, Self::MAX_EVALUATION))
    }

    #[inline]
    pub const fn mate_at(ply: usize) -> Self {
        Self(Self::MATE - ply as i32)
    }

    /// A win because the opponent checks or chases perpetually.
    #[inline]
    pub const fn ruling_at(ply: usize) -> Self {
        Self(Self::RULING - ply as i32)
    }

    #[inline]
    pub const fn proven_at(ply: usize) -> Self {
        Self(Self::PROVEN - ply as i32)
    }

    #[inline]
    pub const fn is_win(self) -> bool {
        self.0 > Self::MAX_EVALUATION
    }

    #[inline]
    pub const fn is_loss(self) -> bool {
        self.0 < -Self::MAX_EVALUATION
    }

    #[inline]
    pub const fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    #[inline]
    pub const fn is_mate(self) -> bool {
        self.0.abs() > Self::RULING
    }

    /// Whether this rests on a repetition ruling, and so on the path to the position.
    #[inline]
    pub const fn is_ruling(self) -> bool {
        self.0.abs() > Self::PROVEN && !self.is_mate()
    }

    /// Moves until mate, negative when being mated.
    #[inline]
    pub fn moves_to_mate(self) -> Option<i32> {
        self.is_mate().then(|| (Self::MATE - self.0.abs() + 1) / 2 * self.0.signum())
    }

    /// The same score with a mate or a proven win counted from `plies` further up the tree.
    #[inline]
    pub const fn seen_from_above(self, plies: i32) -> Self {
        if self.is_decisive() && !self.is_ruling() { Self(self.0 - plies * self.0.signum()) } else { self }
    }

    /// Takes one in so many `parts` off a lead over `beta`, since a guess or a shallow search is seldom right by that
    /// much. Decisive scores are left alone.
    #[inline]
    pub fn tempered(self, beta: Self, parts: i32) -> Self {
        if self < beta || self.is_decisive() || beta.is_decisive() { self } else { self - (self - beta) / parts }
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Value {
    type Output = Self;

    #[inline]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Value {
    type Output = Self;

    #[inline]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Value {
    type Output = i32;

    #[inline]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}
