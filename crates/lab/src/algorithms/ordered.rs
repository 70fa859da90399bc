//! Alpha-beta with the likely moves first. The sooner a good move is tried, the more of the others are cut off.

use riverrook_rules::Move;

use crate::position::Position;
use crate::value::{Line, Window};
use crate::walk::{Found, Walk};

pub(super) fn search(walk: &mut Walk, position: &impl Position, depth: i32, mut window: Window) -> Found {
    if let Some(value) = walk.leaf(position, depth)? {
        return Ok(Line::leaf(value));
    }
    let moves = captures_first(position, walk.moves(position));
    let mut best = Line::WORST;
    for &mv in &moves {
        let reply =
            walk.child(position, mv, window.flipped(), |walk, next, window| search(walk, next, depth - 1, window))?;
        best.keep_better(mv, reply);
        window.alpha = window.alpha.max(best.value);
        if window.alpha >= window.beta {
            walk.cut_off(&moves);
            break;
        }
    }
    Ok(best)
}

/// The most valuable victim first, and for equal victims the least valuable attacker. Ties keep their order.
pub(super) fn captures_first(position: &impl Position, mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|&mv| position.capture(mv).map_or((0, 0), |(victim, attacker)| (-victim, attacker)));
    moves
}
