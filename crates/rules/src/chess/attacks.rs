//! Where each chess piece reaches. The tables are `cozy-chess`'s.

use cozy_chess as cozy;

use crate::{Color, Square};

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

#[inline(always)]
fn cozy(square: Square) -> cozy::Square {
    cozy::Square::index(square.index() % 64)
}

#[inline(always)]
pub fn knight(square: Square) -> u64 {
    cozy::get_knight_moves(cozy(square)).0
}

#[inline(always)]
pub fn bishop(square: Square, occupied: u64) -> u64 {
    cozy::get_bishop_moves(cozy(square), cozy::BitBoard(occupied)).0
}

#[inline(always)]
pub fn rook(square: Square, occupied: u64) -> u64 {
    cozy::get_rook_moves(cozy(square), cozy::BitBoard(occupied)).0
}

#[inline(always)]
pub fn king(square: Square) -> u64 {
    cozy::get_king_moves(cozy(square)).0
}

/// The two squares that a pawn captures on.
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> u64 {
    cozy::get_pawn_attacks(cozy(square), color.pick(cozy::Color::White, cozy::Color::Black)).0
}

/// The squares strictly between two on one line, and nothing if they share no line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> u64 {
    cozy::get_between_rays(cozy(a), cozy(b)).0
}

/// The whole line through two squares.
#[inline(always)]
pub fn line(a: Square, b: Square) -> u64 {
    cozy::get_line_rays(cozy(a), cozy(b)).0
}

/// What a bishop and a rook reach on an empty board.
#[inline(always)]
pub(super) fn rays(square: Square) -> (u64, u64) {
    (cozy::get_bishop_rays(cozy(square)).0, cozy::get_rook_rays(cozy(square)).0)
}

/// The change in a square's number that is one step forward.
#[inline(always)]
pub(super) fn forward(color: Color) -> isize {
    color.pick(8, -8)
}

/// Moves a whole set of pawns by a change in square number: forward, or one file to either side of that.
#[inline(always)]
pub(super) fn advance(pawns: u64, color: Color, files: isize) -> u64 {
    let on_board = match files {
        -1 => pawns & !FILE_A,
        1 => pawns & !FILE_H,
        _ => pawns,
    };
    // No pawn stands on a back rank, so a rotation carries nothing round.
    on_board.rotate_left((forward(color) + files) as u32)
}
