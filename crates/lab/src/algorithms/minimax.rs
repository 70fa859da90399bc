//! Every line to the given depth. A move is worth what is left after the opponent's best reply.

use crate::position::Position;
use crate::value::{Line, Window};
use crate::walk::{Found, Walk};

pub(super) fn search(walk: &mut Walk, position: &impl Position, depth: i32) -> Found {
    if let Some(value) = walk.leaf(position, depth)? {
        return Ok(Line::leaf(value));
    }
    let mut best = Line::WORST;
    for mv in walk.moves(position) {
        let reply = walk.child(position, mv, Window::FULL, |walk, next, _| search(walk, next, depth - 1))?;
        best.keep_better(mv, reply);
    }
    Ok(best)
}
