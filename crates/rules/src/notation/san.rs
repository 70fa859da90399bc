//! Standard algebraic notation: what chess adds to [`algebraic`], and the writer.

use alloc::string::String;

use super::error::Mismatch;
use super::{Dialect, algebraic};
use crate::chess::attacks;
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

/// A shortcut for `e4`, `exd5` and `Nbxd2+`, which are nearly all the moves of a database. It leaves whatever else, and
/// whatever does not fit exactly one move, to [`read`].
#[inline]
pub(super) fn read_plain(position: &Chess, text: &str) -> Option<Move> {
    const A_FILE: u64 = 0x0101_0101_0101_0101;
    let on_file = |letter: u8| A_FILE << (letter - b'a');
    let ([text @ .., b'+' | b'#'] | text) = text.as_bytes();
    let &[ref head @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = text else { return None };
    let to = Square::new::<Chess>((file - b'a').into(), (rank - b'1').into());
    let us = position.turn();
    let movers = match *head {
        // A pawn that reaches a back rank needs the piece that it becomes.
        [] | [b'a'..=b'h', b'x'] if matches!(rank, b'1' | b'8') => return None,
        [] => position.by_piece(Role::Pawn.of(us)) & on_file(file),
        [from @ b'a'..=b'h', b'x'] => position.by_piece(Role::Pawn.of(us)) & on_file(from),
        [letter] | [letter, b'x'] => aiming_at(position, piece_role(letter)?, to),
        [letter, from @ b'a'..=b'h'] | [letter, from @ b'a'..=b'h', b'x'] => {
            aiming_at(position, piece_role(letter)?, to) & on_file(from)
        }
        _ => return None,
    };
    let mut legal = movers.squares().map(|from| Move::new(from, to)).filter(|&mv| position.is_legal(mv));
    legal.next().filter(|&mv| legal.next().is_none() && !position.is_castling(mv))
}

#[inline]
fn piece_role(letter: u8) -> Option<Role> {
    const ROLES: [Option<Role>; 256] = {
        let (mut roles, mut index) = ([None; 256], Role::Knight.index());
        while index <= Role::King.index() {
            roles[Role::ALL[index].letter() as usize] = Some(Role::ALL[index]);
            index += 1;
        }
        roles
    };
    ROLES[usize::from(letter)]
}

/// The mover's pieces of one role that would reach a square on an empty board.
#[inline]
fn aiming_at(position: &Chess, role: Role, square: Square) -> u64 {
    let (diagonals, lines) = attacks::rays(square);
    let reach = [0, attacks::knight(square), diagonals, lines, u64::MAX, u64::MAX, 0, 0];
    reach[role.index()] & position.by_piece(role.of(position.turn()))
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

/// Plays the move too, as only the next position shows whether it checks.
pub(super) fn write_and_play(position: &mut Chess, mv: Move, text: &mut String) {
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
    position.play_unchecked(mv);
    if position.in_check() {
        text.push(if position.count_moves() == 0 { '#' } else { '+' });
    }
}

/// Only a piece that may legally make the move is a rival: a pinned twin is not.
fn disambiguate(position: &Chess, mv: Move, text: &mut String) {
    let from = mv.from();
    let twins = aiming_at(position, position.mover(mv).role(), mv.to()) & !u64::of(from);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_full_reader() {
        let (mut rng, mut position, mut taken) = (fastrand::Rng::with_seed(1), Chess::start(), 0);
        for _ in 0..600 {
            for to in Square::all::<Chess>().map(Square::name::<Chess>) {
                for head in ["", "bx", "ex", "N", "Bx", "K", "Q", "Ra", "Ngx"] {
                    let text = format!("{head}{to}");
                    let Some(mv) = read_plain(&position, &text) else { continue };
                    assert_eq!(read(&position, &text, Dialect::default()).ok(), Some(mv), "{text} in {position:?}");
                    taken += 1;
                }
            }
            position = rng.choice(position.legal_moves()).map_or(Chess::start(), |mv| position.after(mv));
        }
        assert!(taken > 5_000);
    }
}
