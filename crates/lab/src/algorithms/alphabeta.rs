//! Minimax that skips what cannot matter.
//!
//! Alpha is what the mover is sure of already, and beta what the opponent can hold the mover to by choosing another
//! move further up. Once alpha reaches beta the opponent will not let the game come here, so there is no need to know
//! how much better still the other moves are.

use crate::position::Position;
use crate::value::{Line, Window};
use crate::walk::{Found, Walk};

pub(super) fn search(walk: &mut Walk, position: &impl Position, depth: i32, mut window: Window) -> Found {
    if let Some(value) = walk.leaf(position, depth)? {
        return Ok(Line::leaf(value));
    }
    let moves = walk.moves(position);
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
