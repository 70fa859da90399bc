//! Where each chess piece reaches, from tables built at compile time.
//!
//! A multiplication gathers the six inner squares of a line into an index ("kindergarten" bitboards). That takes a few
//! more instructions than magic bitboards, but 8 KiB of tables in place of 700, which leaves the cache to the network.

use super::Chess;
use crate::geometry::{DIAGONAL, STRAIGHT, leaps, slide, step, table, union};
use crate::{Color, Square};

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// The whole line through a square in one direction and its opposite, without the square.
const fn line_through(square: usize, (x, y): (isize, isize)) -> u64 {
    let (mut squares, mut distance) = (0, 1);
    while distance < 8 {
        squares |= step::<Chess>(square, (x * distance, y * distance));
        squares |= step::<Chess>(square, (-x * distance, -y * distance));
        distance += 1;
    }
    squares as u64
}

/// Each square's two diagonals, its rank and its file.
static LINES: [[u64; 4]; 64] =
    table!(|square < 64| table!(|line < 4| line_through(square, [(1, 1), (1, -1), (1, 0), (0, 1)][line])));
/// A slider's reach along a rank, repeated on every rank so that it serves the diagonals too.
static ACROSS: [[u64; 64]; 8] = table!(|file < 8| table!(|inner < 64| slide(file, inner, 8, 1)[0] as u64 * FILE_A));
static UP_FILE_A: [[u64; 64]; 8] = table!(|rank < 8| table!(|inner < 64| slide(rank, inner, 8, 8)[0] as u64));

static KNIGHT: [u64; 64] = table!(|square < 64| union!(|way| leaps::<Chess>(square, STRAIGHT[way]) as u64));
static KING: [u64; 64] = table!(|square < 64| union!(|way| (step::<Chess>(square, STRAIGHT[way]) | step::<Chess>(square, DIAGONAL[way])) as u64));
static PAWN: [[u64; 64]; 2] = table!(|color < 2| table!(|square < 64| {
    let forward = [1, -1][color];
    (step::<Chess>(square, (-1, forward)) | step::<Chess>(square, (1, forward))) as u64
}));
static SHARED_LINE: [[u64; 64]; 64] = table!(|a < 64| table!(|b < 64| union!(|line| {
    if LINES[a][line] >> b & 1 == 1 { LINES[a][line] | 1 << a } else { 0 }
})));

#[inline(always)]
fn index(square: Square) -> usize {
    square.index() % 64
}

/// A slider's reach along a line that has one square on each file.
#[inline(always)]
fn across(square: Square, line: usize, occupied: u64) -> u64 {
    let line = LINES[index(square)][line];
    let inner = (line & occupied).wrapping_mul(FILE_A << 1) >> 58;
    ACROSS[square.file::<Chess>()][inner as usize] & line
}

#[inline(always)]
pub fn knight(square: Square) -> u64 {
    KNIGHT[index(square)]
}

#[inline(always)]
pub fn bishop(square: Square, occupied: u64) -> u64 {
    across(square, 0, occupied) | across(square, 1, occupied)
}

#[inline(always)]
pub fn rook(square: Square, occupied: u64) -> u64 {
    let file = square.file::<Chess>();
    let inner = (occupied >> file & FILE_A).wrapping_mul(0x0102_0408_1020_4080) >> 57 & 63;
    across(square, 2, occupied) | UP_FILE_A[index(square) / 8][inner as usize] << file
}

#[inline(always)]
pub fn king(square: Square) -> u64 {
    KING[index(square)]
}

/// The two squares that a pawn captures on.
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> u64 {
    PAWN[color.index()][index(square)]
}

/// The whole line through two squares, and nothing if they share none.
#[inline(always)]
pub fn line(a: Square, b: Square) -> u64 {
    SHARED_LINE[index(a)][index(b)]
}

/// The squares strictly between two on one line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> u64 {
    let from_lower_up = line(a, b) & (u64::MAX << index(a) ^ u64::MAX << index(b));
    from_lower_up & from_lower_up.wrapping_sub(1)
}

/// What a bishop and a rook reach on an empty board.
#[inline(always)]
pub fn rays(square: Square) -> (u64, u64) {
    let [rising, falling, rank, file] = LINES[index(square)];
    (rising | falling, rank | file)
}

/// The change in a square's number that is one step forward.
#[inline(always)]
pub(super) fn forward(color: Color) -> isize {
    color.pick(8, -8)
}

/// Moves a whole set of pawns by a change in square number: forward, or one file to either side of that.
#[inline(always)]
pub fn advance(pawns: u64, color: Color, files: isize) -> u64 {
    let on_board = match files {
        -1 => pawns & !FILE_A,
        1 => pawns & !FILE_H,
        _ => pawns,
    };
    // No pawn stands on a back rank, so a rotation carries nothing round.
    on_board.rotate_left((forward(color) + files) as u32)
}
