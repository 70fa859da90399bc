//! Sides and pieces, shared by both games.

use core::num::NonZeroU8;
use core::ops::Not;

use serde::{Deserialize, Serialize};

/// A side. Xiangqi's Red moves first, so it is `White` here and in results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "Side"), schema(as = Side))]
#[serde(rename_all = "lowercase")]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Chooses between a value for White and one for Black.
    #[inline]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

/// A kind of piece, named for its FEN letter: in xiangqi `Knight` is the horse, `Bishop` the elephant and `Rook` the
/// chariot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    Advisor,
    Cannon,
}

impl Role {
    pub const COUNT: usize = 8;
    pub const ALL: [Self; Self::COUNT] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King, Self::Advisor, Self::Cannon];

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The FEN letter, in upper case.
    pub const fn letter(self) -> char {
        b"PNBRQKAC"[self.index()] as char
    }

    /// The role with this FEN letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    #[inline]
    pub const fn of(self, color: Color) -> Piece {
        Piece::from_index(2 * self.index() + color.index())
    }
}

/// A role and a colour in one byte. `Option<Piece>` is one byte too.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{}", self.letter())]
pub struct Piece(NonZeroU8);

impl Piece {
    pub const COUNT: usize = 2 * Role::COUNT;
    const PRESENT: u8 = Self::COUNT as u8;

    /// A number below [`Self::COUNT`]: twice the role's index, plus the colour's.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize % Self::COUNT
    }

    /// The inverse of [`Self::index`].
    #[inline]
    #[doc(hidden)]
    pub const fn from_index(index: usize) -> Self {
        Self(NonZeroU8::new(Self::PRESENT | index as u8).expect("a bit is set"))
    }

    #[inline]
    pub const fn role(self) -> Role {
        // A match rather than a table, which lets the compiler see that this is a shift.
        match self.index() / 2 {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            5 => Role::King,
            6 => Role::Advisor,
            _ => Role::Cannon,
        }
    }

    #[inline]
    pub const fn color(self) -> Color {
        if self.index() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// The FEN letter: upper case for White.
    pub fn letter(self) -> char {
        let letter = self.role().letter();
        self.color().pick(letter, letter.to_ascii_lowercase())
    }
}
