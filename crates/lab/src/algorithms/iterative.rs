//! Iterative deepening: ordered alpha-beta at depth 1, then 2, and so on.
//!
//! It can stop at any time with the answer of the last depth. The shallow searches cost little, and each hands the
//! next its best line to try first.

use riverrook_rules::Move;

use super::ordered::captures_first;
use crate::position::Position;
use crate::value::{Line, Window};
use crate::walk::{Found, Walk};

pub(super) fn run(walk: &mut Walk, root: &impl Position, last_depth: i32) -> Found {
    let mut best = Line::WORST;
    for depth in 1..=last_depth {
        best = walk.root(depth, |walk| search(walk, root, depth, Window::FULL, &best.moves()))?;
    }
    Ok(best)
}

/// `expected` is what remains of the last best line, for as long as the search follows it.
fn search(walk: &mut Walk, position: &impl Position, depth: i32, mut window: Window, expected: &[Move]) -> Found {
    if let Some(value) = walk.leaf(position, depth)? {
        return Ok(Line::leaf(value));
    }
    let mut moves = captures_first(position, walk.moves(position));
    put_first(&mut moves, expected.first().copied());
    let mut best = Line::WORST;
    for &mv in &moves {
        let expected = expected.strip_prefix(&[mv]).unwrap_or_default();
        let reply = walk.child(position, mv, window.flipped(), |walk, next, window| {
            search(walk, next, depth - 1, window, expected)
        })?;
        best.keep_better(mv, reply);
        window.alpha = window.alpha.max(best.value);
        if window.alpha >= window.beta {
            walk.cut_off(&moves);
            break;
        }
    }
    Ok(best)
}

pub(super) fn put_first(moves: &mut [Move], favourite: Option<Move>) {
    if let Some(index) = moves.iter().position(|&mv| Some(mv) == favourite) {
        moves[..=index].rotate_right(1);
    }
}
