//! Which pieces are on the board.

use riverrook_rules::{Bitboard, Color, Game, Piece, Role};

/// A count for each kind of piece but the kings, in four bits each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, derive_more::Debug)]
#[debug("{}", self.pieces().map(|(piece, count)| piece.letter().to_string().repeat(count)).collect::<String>())]
pub struct Material(pub(super) u64);

const WHITES_COUNTS: u64 = 0x0f0f_0f0f_0f0f_0f0f;

impl Material {
    #[inline]
    pub fn of<G: Game>(position: &G) -> Self {
        let others = position.occupied() & !position.by_role(Role::King);
        Self::of_pieces(others.squares().filter_map(|square| position.piece_at(square)))
    }

    /// From the pieces' letters in a FEN, as in `Rbn`.
    pub fn named(letters: &str) -> Option<Self> {
        let color = |letter: char| if letter.is_uppercase() { Color::White } else { Color::Black };
        let pieces = letters.chars().map(|letter| Some(Role::from_letter(letter)?.of(color(letter))));
        Some(Self::of_pieces(pieces.collect::<Option<Vec<_>>>()?))
    }

    /// From a [title](Self::title).
    pub(super) fn titled(title: &str) -> Option<Self> {
        let (white, black) = title.strip_prefix('K')?.split_once("vK")?;
        Self::named(&format!("{white}{}", black.to_ascii_lowercase()))
    }

    /// As in `KRvKBN`, which also tells the sides apart where file names ignore case.
    pub(super) fn title(self) -> String {
        let letters = |color: Color| {
            let own = self.pieces().filter(|(piece, _)| piece.color() == color);
            let letters = String::from_iter(own.flat_map(|(piece, count)| std::iter::repeat_n(piece.letter(), count)));
            String::from_iter(letters.to_ascii_uppercase().chars().rev())
        };
        format!("K{}vK{}", letters(Color::White), letters(Color::Black))
    }

    fn of_pieces(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self(pieces.into_iter().map(|piece| 1 << (4 * piece.index())).sum())
    }

    /// Each kind that is present, with its count.
    pub fn pieces(self) -> impl Iterator<Item = (Piece, usize)> {
        let count = move |index: usize| (Piece::from_index(index), (self.0 >> (4 * index) & 15) as usize);
        (0..Piece::COUNT).map(count).filter(|&(_, count)| count > 0)
    }

    /// One table serves a material and its like with the colours swapped. This gives the table's material, and the side
    /// that is White there.
    #[inline]
    pub(super) fn tabled(self) -> (Self, Color) {
        let swapped = Self((self.0 & WHITES_COUNTS) << 4 | self.0 >> 4 & WHITES_COUNTS);
        if self <= swapped { (self, Color::White) } else { (swapped, Color::Black) }
    }
}
