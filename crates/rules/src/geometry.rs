//! Building blocks for both games' attack tables, which are computed at compile time.

use crate::Game;

/// An array built by a constant expression of its index, since `const` code has no iterators.
macro_rules! table {
    (|$index:ident < $length:tt| $value:expr) => {{
        let mut table = [{
            let $index = 0;
            $value
        }; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

/// The union of an expression over four directions.
macro_rules! union {
    (|$direction:ident| $value:expr) => {{
        let (mut squares, mut $direction) = (0, 0);
        while $direction < 4 {
            squares |= $value;
            $direction += 1;
        }
        squares
    }};
}

pub(crate) use {table, union};

/// Steps as (files, ranks). Xiangqi's tables depend on the order.
pub const STRAIGHT: [(isize, isize); 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];
pub const DIAGONAL: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The square some files and ranks away, or nothing if that is off the board.
pub const fn step<G: Game>(square: usize, (files, ranks): (isize, isize)) -> u128 {
    let (file, rank) = ((square % G::FILES).wrapping_add_signed(files), (square / G::FILES).wrapping_add_signed(ranks));
    if file < G::FILES && rank < G::RANKS { 1 << (rank * G::FILES + file) } else { 0 }
}

/// The two knight's or horse's moves that begin with a straight step.
pub const fn leaps<G: Game>(square: usize, (x, y): (isize, isize)) -> u128 {
    step::<G>(square, (2 * x + y, 2 * y + x)) | step::<G>(square, (2 * x - y, 2 * y - x))
}

/// What a slider on a line reaches: index 0 as a rook, index 1 as a cannon shooting over a screen.
/// `inner` holds the occupied squares without the two ends, and the result's squares are `stride` bits apart.
pub const fn slide(from: usize, inner: usize, length: usize, stride: usize) -> [u128; 2] {
    let mut reach = [0; 2];
    let mut direction = -1;
    while direction <= 1 {
        let (mut at, mut screens) = (from.wrapping_add_signed(direction), 0);
        while at < length && screens < 2 {
            reach[screens] |= 1 << (at * stride);
            screens += inner << 1 >> at & 1;
            at = at.wrapping_add_signed(direction);
        }
        direction += 2;
    }
    reach
}
