//! Quiescence search: at the horizon, the captures are played out.
//!
//! A search that stops in the middle of an exchange counts the pawn that the queen has taken, and not the queen that
//! is about to go. So the evaluation is only trusted once nobody gains by a capture.

use super::ordered::captures_first;
use crate::position::Position;
use crate::tree::Note;
use crate::value::{Line, Window};
use crate::walk::{Found, Walk};

pub(super) fn search(walk: &mut Walk, position: &impl Position, mut window: Window) -> Found {
    if let Some(value) = walk.game_over(position) {
        return Ok(Line::leaf(value));
    }
    // Nobody has to capture, so the mover may "stand pat" on the evaluation.
    let mut best = Line::leaf(walk.evaluate(position)?);
    walk.note(Note::StandPat(best.value));
    window.alpha = window.alpha.max(best.value);
    if window.alpha >= window.beta {
        return Ok(best);
    }
    let mut moves = walk.moves(position);
    moves.retain(|&mv| position.capture(mv).is_some());
    let moves = captures_first(position, moves);
    for &mv in &moves {
        let reply = walk.child(position, mv, window.flipped(), |walk, next, window| search(walk, next, window))?;
        best.keep_better(mv, reply);
        window.alpha = window.alpha.max(best.value);
        if window.alpha >= window.beta {
            walk.cut_off(&moves);
            break;
        }
    }
    Ok(best)
}
