//! Where each xiangqi piece reaches, from tables built at compile time.
//!
//! Whatever can block a piece is gathered into a few bits, and those index its table: the inner squares of a rank or a
//! file for chariots and cannons, the four neighbours for horses and elephants.

use super::Xiangqi;
use crate::bitboard::{shifted_down, shifted_up};
use crate::geometry::{self, DIAGONAL, STRAIGHT, leaps, slide, table, union};
use crate::{Color, Square};

const FILES: usize = 9;
const RANKS: usize = 10;
const SQUARES: usize = FILES * RANKS;

pub(super) const BOARD: u128 = (1 << SQUARES) - 1;
/// Each side's half of the board, up to the river.
pub const HALVES: [u128; 2] = [BOARD >> (SQUARES / 2), BOARD & BOARD << (SQUARES / 2)];
const WHITE_PALACE: u128 = 0b111_000 * (1 | 1 << FILES | 1 << (2 * FILES));
pub(super) const PALACES: u128 = WHITE_PALACE | WHITE_PALACE << (7 * FILES);

const fn step(square: usize, by: (isize, isize)) -> u128 {
    geometry::step::<Xiangqi>(square, by)
}

/// `squares`, unless a direction's bit is set in `blocked`.
const fn unless_blocked(blocked: usize, direction: usize, squares: u128) -> u128 {
    if blocked >> direction & 1 == 0 { squares } else { 0 }
}

const fn pawn_steps(color: usize, square: usize) -> u128 {
    let forward = step(square, (0, if color == 0 { 1 } else { -1 }));
    let crossed = HALVES[color] >> square & 1 == 0;
    if crossed { forward | step(square, (-1, 0)) | step(square, (1, 0)) } else { forward }
}

static RANK_SLIDES: [[[u16; 2]; 128]; FILES] = table!(|file < FILES| table!(|inner < 128| {
    let [chariot, cannon] = slide(file, inner, FILES, 1);
    [chariot as u16, cannon as u16]
}));
static FILE_SLIDES: [[[u128; 2]; 256]; RANKS] =
    table!(|rank < RANKS| table!(|inner < 256| slide(rank, inner, RANKS, FILES)));

static HORSE_MOVES: [[u128; 16]; SQUARES] = table!(|square < SQUARES| table!(|legs < 16| union!(|leg| {
    unless_blocked(legs, leg, leaps::<Xiangqi>(square, STRAIGHT[leg]))
})));
static HORSE_SOURCES: [[u128; 16]; SQUARES] = table!(|square < SQUARES| table!(|legs < 16| union!(|leg| {
    let (x, y) = DIAGONAL[leg];
    unless_blocked(legs, leg, step(square, (2 * x, y)) | step(square, (x, 2 * y)))
})));
static ELEPHANT_MOVES: [[u128; 16]; SQUARES] = table!(|square < SQUARES| table!(|eyes < 16| union!(|eye| {
    let (x, y) = DIAGONAL[eye];
    unless_blocked(eyes, eye, step(square, (2 * x, 2 * y)) & HALVES[square / (SQUARES / 2)])
})));

static STRAIGHT_STEPS: [u128; SQUARES] = table!(|square < SQUARES| union!(|way| step(square, STRAIGHT[way])));
static DIAGONAL_STEPS: [u128; SQUARES] = table!(|square < SQUARES| union!(|way| step(square, DIAGONAL[way])));
static PAWN_MOVES: [[u128; SQUARES]; 2] = table!(|color < 2| table!(|square < SQUARES| pawn_steps(color, square)));
static PAWN_SOURCES: [[u128; SQUARES]; 2] = table!(|color < 2| table!(|square < SQUARES| union!(|way| {
    let source = step(square, STRAIGHT[way]);
    if source != 0 && pawn_steps(color, source.trailing_zeros() as usize) >> square & 1 == 1 { source } else { 0 }
})));
static LINES: [u128; SQUARES] = table!(|square < SQUARES| {
    let (file, rank) = (square % FILES, square / FILES);
    slide(file, 0, FILES, 1)[0] << (rank * FILES) | slide(rank, 0, RANKS, FILES)[0] << file
});

/// The occupancy around a square, which is bit 10. Bits that wrap round an edge only block moves off the board.
#[inline(always)]
fn window(square: Square, occupied: u128) -> usize {
    shifted_down(occupied << (FILES + 1), square.index()) as usize
}

/// One bit for each of [`STRAIGHT`], set where that neighbour is occupied.
#[inline(always)]
fn straight_neighbours(square: Square, occupied: u128) -> usize {
    let window = window(square, occupied);
    window >> 1 & 0b0001 | window >> 8 & 0b1010 | window >> 17 & 0b0100
}

/// The same for [`DIAGONAL`].
#[inline(always)]
fn diagonal_neighbours(square: Square, occupied: u128) -> usize {
    let window = window(square, occupied);
    window & 0b0101 | window >> 17 & 0b1010
}

#[inline(always)]
fn slides<const SCREENS: usize>(square: Square, occupied: u128) -> u128 {
    let (file, rank) = (square.file::<Xiangqi>(), square.rank::<Xiangqi>());
    let inner_rank = shifted_down(occupied, rank * FILES + 1) as usize & 0x7f;
    // A file's eight inner squares, nine bits apart, just fit a word; the product stacks them in its top byte.
    let spread = shifted_down(occupied, FILES + file) as u64 & 0x8040_2010_0804_0201;
    let inner_file = (spread.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize;
    shifted_up(RANK_SLIDES[file][inner_rank][SCREENS].into(), rank * FILES)
        | shifted_up(FILE_SLIDES[rank][inner_file][SCREENS], file)
}

/// The squares up to and including the first piece in each direction.
#[inline(always)]
pub fn chariot(square: Square, occupied: u128) -> u128 {
    slides::<0>(square, occupied)
}

/// The squares beyond a screen, up to and including the next piece.
#[inline(always)]
pub fn cannon(square: Square, occupied: u128) -> u128 {
    slides::<1>(square, occupied)
}

#[inline(always)]
pub fn horse(square: Square, occupied: u128) -> u128 {
    HORSE_MOVES[square.index()][straight_neighbours(square, occupied)]
}

/// The squares from which a horse reaches `square`. A blocked leg stops one way only, so this is not [`horse`].
#[inline(always)]
pub fn horse_sources(square: Square, occupied: u128) -> u128 {
    HORSE_SOURCES[square.index()][diagonal_neighbours(square, occupied)]
}

#[inline(always)]
pub fn elephant(square: Square, occupied: u128) -> u128 {
    ELEPHANT_MOVES[square.index()][diagonal_neighbours(square, occupied)]
}

#[inline(always)]
pub fn advisor(square: Square) -> u128 {
    diagonal_steps(square) & PALACES
}

#[inline(always)]
pub fn king(square: Square) -> u128 {
    STRAIGHT_STEPS[square.index()] & PALACES
}

#[inline(always)]
pub fn pawn(color: Color, square: Square) -> u128 {
    PAWN_MOVES[color.index()][square.index()]
}

/// All that a set of pawns reaches.
#[inline(always)]
pub fn pawns(color: Color, pawns: u128) -> u128 {
    const FILE_A: u128 = BOARD / ((1 << FILES) - 1);
    let crossed = pawns & !HALVES[color.index()];
    color.pick(pawns << FILES & BOARD, pawns >> FILES) | (crossed & !FILE_A) >> 1 | crossed << 1 & BOARD & !FILE_A
}

/// The squares from which a pawn of `color` reaches `square`.
#[inline(always)]
pub fn pawn_sources(color: Color, square: Square) -> u128 {
    PAWN_SOURCES[color.index()][square.index()]
}

/// The four diagonal neighbours: the legs of any horse that aims at the square.
#[inline(always)]
pub fn diagonal_steps(square: Square) -> u128 {
    DIAGONAL_STEPS[square.index()]
}

/// The rest of the square's rank and file.
#[inline(always)]
pub fn lines(square: Square) -> u128 {
    LINES[square.index()]
}

/// The squares strictly between two that share a rank or a file.
#[inline(always)]
pub fn between(a: Square, b: Square) -> u128 {
    let (low, high) = (a.min(b), a.max(b));
    lines(a) & lines(b) & (shifted_up(1, high.index()) - shifted_up(1, low.index()))
}
