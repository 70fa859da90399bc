//! Moves, and what they do to the board.

use core::fmt;

use crate::{Game, Piece, Role, Square};

/// A move in 16 bits. It has a meaning only together with its position.
///
/// Castling is the king moving onto its own rook. A pawn that reaches the last rank in chess becomes a queen unless
/// the move names an [underpromotion](Self::underpromotion).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Move(u16);

impl Move {
    /// Passing the turn. It is never legal, but records and the search both use it.
    pub const NULL: Self = Self(0);

    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self(from.index() as u16 | (to.index() as u16) << 7)
    }

    /// This pawn move, promoting to `role`.
    #[inline]
    pub const fn promoting_to(self, role: Role) -> Self {
        let tag = match role {
            Role::Knight => 1,
            Role::Bishop => 2,
            Role::Rook => 3,
            _ => 0,
        };
        Self(self.0 & 0x3fff | tag << 14)
    }

    #[inline]
    pub const fn from(self) -> Square {
        Square::from_index(self.0 as usize & 0x7f)
    }

    #[inline]
    pub const fn to(self) -> Square {
        Square::from_index(self.0 as usize >> 7 & 0x7f)
    }

    #[inline]
    #[doc(hidden)]
    pub const fn underpromotion(self) -> Option<Role> {
        match self.0 >> 14 {
            0 => None,
            1 => Some(Role::Knight),
            2 => Some(Role::Bishop),
            _ => Some(Role::Rook),
        }
    }

    #[inline]
    pub const fn is_null(self) -> bool {
        self.0 == Self::NULL.0
    }

    /// The same move in the [mirrored](Game::mirrored) position.
    pub const fn mirrored<G: Game>(self) -> Self {
        let turned = Self::new(self.from().mirrored::<G>(), self.to().mirrored::<G>());
        if self.is_null() { self } else { Self(turned.0 | self.0 & !0x3fff) }
    }

    /// The bits, lowest first: seven for the origin, seven for the target, two for an underpromotion.
    /// Stored files hold these, so the layout is fixed.
    #[inline]
    #[doc(hidden)]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// Any bits are accepted here; [`Game::is_legal`](crate::Game::is_legal) says whether they are a move.
    #[inline]
    #[doc(hidden)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.from().index(), self.to().index())?;
        self.underpromotion().map_or(Ok(()), |role| write!(f, "={}", role.letter()))
    }
}

/// Which legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    All,
    /// Captures and promotions.
    Noisy,
    /// All the others.
    Quiet,
}

/// A piece on a square.
pub type Placed = (Piece, Square);

/// What a move did to the board, for whatever is updated move by move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub lifted: Placed,
    pub dropped: Placed,
    /// A captured piece, or the castling rook.
    pub also_lifted: Option<Placed>,
    /// The castling rook.
    pub also_dropped: Option<Placed>,
}

impl Effect {
    /// Visits every piece that was lifted or dropped.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Placed)) {
        visit(self.lifted);
        visit(self.dropped);
        if let Some(placed) = self.also_lifted {
            visit(placed);
        }
        if let Some(placed) = self.also_dropped {
            visit(placed);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
pub struct IllegalMove;
