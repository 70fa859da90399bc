//! The move after which the position looks best. It never asks what the opponent will answer.

use crate::position::Position;
use crate::value::{Line, Window};
use crate::walk::{Found, Walk};

pub(super) fn search(walk: &mut Walk, position: &impl Position) -> Found {
    if let Some(value) = walk.game_over(position) {
        return Ok(Line::leaf(value));
    }
    let mut best = Line::WORST;
    for mv in walk.moves(position) {
        let reply = walk.child(position, mv, Window::FULL, |walk, next, _| judge(walk, next))?;
        best.keep_better(mv, reply);
    }
    Ok(best)
}

/// What a position is worth as it stands.
pub(super) fn judge(walk: &Walk, position: &impl Position) -> Found {
    walk.game_over(position).map_or_else(|| walk.evaluate(position), Ok).map(Line::leaf)
}
