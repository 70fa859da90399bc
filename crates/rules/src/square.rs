//! A place on either board.

use alloc::format;
use alloc::string::String;

use crate::{Color, Game};

/// A square, counted along the ranks from White's left corner: 0 to 63 in chess, 0 to 89 in xiangqi.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The number of squares on the larger board.
    pub const MAX_COUNT: usize = 90;

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square on a file and a rank, both counted from 0 and on the board.
    #[inline]
    pub const fn new<G: Game>(file: usize, rank: usize) -> Self {
        debug_assert!(file < G::FILES && rank < G::RANKS);
        Self::from_index(rank * G::FILES + file)
    }

    pub fn all<G: Game>() -> impl Iterator<Item = Self> {
        (0..G::SQUARES).map(Self::from_index)
    }

    #[inline]
    pub const fn file<G: Game>(self) -> usize {
        (self.0 % G::FILES as u8) as usize
    }

    #[inline]
    pub const fn rank<G: Game>(self) -> usize {
        (self.0 / G::FILES as u8) as usize
    }

    /// The square as `color` sees it: the same for White, with the ranks reversed for Black.
    #[inline]
    pub const fn relative_to<G: Game>(self, color: Color) -> Self {
        match color {
            Color::White => self,
            Color::Black => Self::new::<G>(self.file::<G>(), G::RANKS - 1 - self.rank::<G>()),
        }
    }

    /// The same rank, with left and right exchanged.
    #[inline]
    pub const fn mirrored<G: Game>(self) -> Self {
        Self::new::<G>(G::FILES - 1 - self.file::<G>(), self.rank::<G>())
    }

    /// The usual name: `a1` to `h8` in chess, `a0` to `i9` in xiangqi.
    pub fn name<G: Game>(self) -> String {
        self.name_counting_from::<G>(G::FIRST_RANK)
    }

    /// The name where White's back rank has the number `first_rank`.
    #[doc(hidden)]
    pub fn name_counting_from<G: Game>(self, first_rank: usize) -> String {
        format!("{}{}", char::from(b'a' + self.file::<G>() as u8), self.rank::<G>() + first_rank)
    }

    /// The inverse of [`Self::name`].
    pub fn parse<G: Game>(name: &str) -> Option<Self> {
        Self::parse_prefix::<G>(name, G::FIRST_RANK).filter(|(_, rest)| rest.is_empty()).map(|(square, _)| square)
    }

    /// Reads a square off the front of `text`, and returns it with the rest.
    #[doc(hidden)]
    pub fn parse_prefix<G: Game>(text: &str, first_rank: usize) -> Option<(Self, &str)> {
        let (letter, rank, length) = match *text.as_bytes() {
            [letter, b'1', b'0', ..] => (letter, 10, 3),
            [letter, digit @ b'0'..=b'9', ..] => (letter, usize::from(digit - b'0'), 2),
            _ => return None,
        };
        let file = usize::from(letter.to_ascii_lowercase().checked_sub(b'a')?);
        let rank = rank.checked_sub(first_rank)?;
        (file < G::FILES && rank < G::RANKS).then(|| (Self::new::<G>(file, rank), &text[length..]))
    }
}
