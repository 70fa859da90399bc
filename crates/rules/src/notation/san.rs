//! Standard algebraic notation: what chess adds to [`algebraic`], and the writer.

use super::error::Mismatch;
use super::{Dialect, algebraic};
use crate::{Bitboard, Chess, Game, Move, Role, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wing {
    King,
    Queen,
}

impl Wing {
    fn of(castling: Move) -> Self {
        if castling.to() > castling.from() { Self::King } else { Self::Queen }
    }
}

pub(super) fn read(position: &Chess, text: &str, dialect: Dialect) -> Result<Move, Mismatch> {
    let Some(wing) = castling_wing(text) else { return algebraic::read(position, text, dialect) };
    let king = position.king(position.turn());
    let rooks = position.by_piece(Role::Rook.of(position.turn()));
    let castling = rooks.squares().map(|rook| Move::new(king, rook));
    let mut legal = castling.filter(|&mv| Wing::of(mv) == wing && position.is_legal(mv));
    legal.next().ok_or_else(|| Mismatch::illegal(position, |mv| mv.from() == king))
}

/// Reads `O-O` and `O-O-O`, also with zeros, in lower case or without dashes.
#[inline]
pub(super) fn castling_wing(text: &str) -> Option<Wing> {
    let is_ring = |byte: &u8| matches!(byte, b'O' | b'o' | b'0');
    match text.as_bytes() {
        [a, b'-', b] | [a, b] if [a, b].into_iter().all(is_ring) => Some(Wing::King),
        [a, b'-', b, b'-', c] | [a, b, c] if [a, b, c].into_iter().all(is_ring) => Some(Wing::Queen),
        _ => None,
    }
}

pub(super) fn write(position: &Chess, mv: Move, text: &mut String) {
    if position.is_castling(mv) {
        *text += if Wing::of(mv) == Wing::King { "O-O" } else { "O-O-O" };
    } else {
        let captures = position.captured(mv).is_some();
        match position.mover(mv).role() {
            Role::Pawn if captures => text.push(file_letter(mv.from())),
            Role::Pawn => {}
            role => {
                text.push(role.letter());
                disambiguate(position, mv, text);
            }
        }
        if captures {
            text.push('x');
        }
        text.push(file_letter(mv.to()));
        text.push(rank_digit(mv.to()));
        if let Some(role) = position.promotion(mv) {
            text.extend(['=', role.letter()]);
        }
    }
    let next = position.after(mv);
    if next.in_check() {
        text.push(if next.count_moves() == 0 { '#' } else { '+' });
    }
}

/// Only a piece that may legally make the move is a rival: a pinned twin is not.
fn disambiguate(position: &Chess, mv: Move, text: &mut String) {
    let from = mv.from();
    let twins = position.by_piece(position.mover(mv)) & !u64::of(from);
    let (mut has_rival, mut shares_file, mut shares_rank) = (false, false, false);
    for rival in twins.squares().filter(|&twin| position.is_legal(Move::new(twin, mv.to()))) {
        has_rival = true;
        shares_file |= file_letter(rival) == file_letter(from);
        shares_rank |= rank_digit(rival) == rank_digit(from);
    }
    if has_rival && (shares_rank || !shares_file) {
        text.push(file_letter(from));
    }
    if shares_file {
        text.push(rank_digit(from));
    }
}

fn file_letter(square: Square) -> char {
    char::from(b'a' + square.file::<Chess>() as u8)
}

fn rank_digit(square: Square) -> char {
    char::from(b'1' + square.rank::<Chess>() as u8)
}
