//! Opening books in the Polyglot format.

use std::path::Path;
use std::{fs, io};

use riverrook_rules::{Game, History, Move, Role, Square};
use shakmaty::zobrist::{Zobrist64, ZobristValue};
use shakmaty::{EnPassantMode, File, Position};

use crate::to_shakmaty;

/// Big-endian: a position's key in eight bytes, a move in two, its weight in two, and four that are not used.
type Entry = [u8; 16];

#[derive(derive_more::Debug)]
#[debug("Book({} entries)", self.entries().len())]
pub struct Book {
    /// Whole entries, sorted by key.
    bytes: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a Polyglot book, or is damaged: {0}")]
    NotABook(&'static str),
}

impl Book {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(BookError::NotABook(fault)) };
        require(path.metadata()?.is_file(), "it is not a file")?;
        let book = Self { bytes: fs::read(path)? };
        require(!book.bytes.is_empty(), "it is empty")?;
        require(book.bytes.len().is_multiple_of(size_of::<Entry>()), "its size is not a multiple of 16 bytes")?;
        require(book.entries().is_sorted_by_key(key_of), "its entries are out of order")?;
        Ok(book)
    }

    /// The legal moves that the book has for the last position, each with a weight above zero.
    pub fn moves<G: Game>(&self, history: &History<G>) -> Vec<(Move, u16)> {
        let Some(key) = polyglot_key(history) else { return Vec::new() };
        let entries = &self.entries()[self.entries().partition_point(|entry| key_of(entry) < key)..];
        let read =
            |entry: &Entry| Some((move_of(entry, history.position())?, u16::from_be_bytes([entry[10], entry[11]])));
        let listed = entries.iter().take_while(|entry| key_of(entry) == key).filter_map(read);
        listed.filter(|&(_, weight)| weight > 0).collect()
    }

    /// One of the book's moves among `allowed`. A uniformly random `roll` chooses each as often as its weight says.
    pub fn choose<G: Game>(&self, history: &History<G>, allowed: &[Move], roll: u64) -> Option<Move> {
        let mut moves = self.moves(history);
        moves.retain(|(mv, _)| allowed.contains(mv));
        let target = roll.checked_rem(moves.iter().map(|&(_, weight)| u64::from(weight)).sum())?;
        let mut sum = 0;
        let reaches_target = |&(_, weight): &(Move, u16)| {
            sum += u64::from(weight);
            sum > target
        };
        moves.into_iter().find(reaches_target).map(|(mv, _)| mv)
    }

    fn entries(&self) -> &[Entry] {
        self.bytes.as_chunks().0
    }
}

fn key_of(entry: &Entry) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|byte| entry[byte]))
}

/// An entry's move, if it is legal. The format castles by moving the king onto its rook, but some books in use move it
/// two squares.
fn move_of<G: Game>(entry: &Entry, position: &G) -> Option<Move> {
    let bits = usize::from(u16::from_be_bytes([entry[8], entry[9]]));
    let mv = Move::new(Square::from_index(bits >> 6 & 63), Square::from_index(bits & 63));
    // Promotions are numbered from 1 in the order of the roles, and 0 is the pawn that stays one.
    let mv = mv.promoting_to(Role::ALL[bits >> 12 & 7]);
    let is_meant = |&legal: &Move| Move::new(legal.from(), position.written_target(legal)) == mv;
    if position.is_legal(mv) { Some(mv) } else { position.legal_moves().into_iter().find(is_meant) }
}

/// The format counts an en passant square whenever a pawn stands ready, even if its capture is illegal. A position
/// forgets such a square, so it is taken from the last move.
fn polyglot_key<G: Game>(history: &History<G>) -> Option<u64> {
    let position = history.position();
    let board = to_shakmaty(position)?;
    let pushed = history.moves().last().filter(|mv| {
        let ranks = mv.from().rank::<G>().abs_diff(mv.to().rank::<G>());
        ranks == 2 && position.piece_at(mv.to()).is_some_and(|piece| piece.role() == Role::Pawn)
    });
    let stands_ready = |mv: &&Move| {
        let (file, rank) = (mv.to().file::<G>(), mv.to().rank::<G>());
        let beside = |pawn: Square| pawn.rank::<G>() == rank && pawn.file::<G>().abs_diff(file) == 1;
        position.pieces().any(|(piece, square)| piece == Role::Pawn.of(position.turn()) && beside(square))
    };
    let forgotten = pushed.filter(stands_ready).filter(|_| board.legal_ep_square().is_none());
    let extra = forgotten.map(|mv| Zobrist64::zobrist_for_en_passant_file(File::new(mv.to().file::<G>() as u32)));
    Some(board.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0 ^ extra.map_or(0, |extra| extra.0))
}

#[cfg(test)]
mod tests {
    use riverrook_rules::Chess;
    use riverrook_rules::notation::read_moves;

    use super::*;

    fn key(fen: &str, moves: &str) -> u64 {
        let mut history = History::new(Chess::from_fen(fen).unwrap());
        read_moves(history.start(), moves).unwrap().into_iter().for_each(|mv| history.push(mv).unwrap());
        polyglot_key(&history).unwrap()
    }

    #[test]
    fn keys_are_those_of_the_format() {
        assert_eq!(key(Chess::START_FEN, ""), 0x463b_9618_1691_fc9c);
        assert_eq!(key(Chess::START_FEN, "e4"), 0x823c_9b50_fd11_4196);
        assert_eq!(key(Chess::START_FEN, "e4 d5 e5 f5"), 0x22a4_8b5a_8e47_ff78);
        // From python-chess. The capturing pawn is pinned.
        assert_eq!(key("4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", "d5"), 0xa2c0_9172_c783_e34a);
    }
}
