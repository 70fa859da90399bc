//! Castling rights as FEN letters, and where king and rook land.

use alloc::string::String;
use alloc::vec::Vec;

use super::Chess;
use crate::{Bitboard, Color, Fault, Game, Move, Role, Setup, Square, zobrist};

const KING_FILE: usize = 4;

#[inline]
pub(super) fn back_rank(color: Color) -> u64 {
    color.pick(0xff, 0xff << 56)
}

/// The rights' part of a position's key. The complement keeps it clear of the small seeds that pieces use.
#[inline]
pub(super) fn key(rooks: u64) -> u64 {
    zobrist::mix(!rooks)
}

/// Where the king and the rook stand after castling.
#[inline]
pub(super) fn landing_squares(mv: Move) -> (Square, Square) {
    let on_file = |file| Square::new::<Chess>(file, mv.from().rank::<Chess>());
    if mv.to() > mv.from() { (on_file(6), on_file(5)) } else { (on_file(2), on_file(3)) }
}

fn at_home(position: &Chess, color: Color, role: Role) -> u64 {
    position.by_piece(role.of(color)) & back_rank(color)
}

/// The rook that a letter names. `K` and `Q` stand for the outermost rook of a wing, and a file for the rook on it.
fn named_rook(position: &Chess, color: Color, letter: char) -> Option<Square> {
    let king = at_home(position, color, Role::King).first()?;
    let mut rooks = at_home(position, color, Role::Rook).squares();
    match letter.to_ascii_lowercase() {
        'k' => rooks.last().filter(|&rook| rook > king),
        'q' => rooks.next().filter(|&rook| rook < king),
        file => rooks.find(|&rook| file_letter(rook) == file),
    }
}

fn file_letter(square: Square) -> char {
    char::from(b'a' + square.file::<Chess>() as u8)
}

/// The rights as FEN letters.
pub(super) fn letters(position: &Chess, always_by_file: bool) -> String {
    let mut letters = String::new();
    for color in Color::ALL {
        let rooks: Vec<Square> = (position.castling_rooks & back_rank(color)).squares().collect();
        for rook in rooks.into_iter().rev() {
            let wing = "kq".chars().find(|&wing| !always_by_file && named_rook(position, color, wing) == Some(rook));
            let letter = wing.unwrap_or(file_letter(rook));
            letters.push(color.pick(letter.to_ascii_uppercase(), letter));
        }
    }
    letters
}

/// Reads the castling letters. Returns the rooks that may castle, and whether the position is Chess960.
pub(super) fn read(setup: &Setup, position: &Chess, faults: &mut Vec<Fault>) -> (u64, bool) {
    let (mut rooks, mut shuffled) = (0u64, false);
    for letter in setup.castling.chars() {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let Some(rook) = named_rook(position, color, letter) else {
            faults.push(Fault::Castling { letter });
            continue;
        };
        let king = position.king(color);
        if (rooks & back_rank(color)).squares().any(|other| other != rook && (other > king) == (rook > king)) {
            faults.push(Fault::Castling { letter });
        }
        rooks |= u64::of(rook);
        shuffled |= king.file::<Chess>() != KING_FILE || !matches!(rook.file::<Chess>(), 0 | 7);
    }

    // `KQkq` beside a moved king or rook is more often a careless FEN than Chess960, unless both sides match.
    let by_file = setup.castling.chars().any(|letter| !"KQkq".contains(letter));
    let mirrored = [rooks, position.by_role(Role::King)].iter().all(|squares| *squares == squares.swap_bytes());
    if shuffled && !(setup.chess960 || by_file || mirrored) {
        faults.push(Fault::NeedsChess960);
    }
    (rooks, setup.chess960 || shuffled || by_file)
}
