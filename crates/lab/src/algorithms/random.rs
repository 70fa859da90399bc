//! Any legal move. The evaluation has no say in it, and only reports where the move has led.

use riverrook_engine::chance;

use super::greedy::judge;
use crate::position::Position;
use crate::value::{Line, Window};
use crate::walk::{Found, Walk};

pub(super) fn search(walk: &mut Walk, position: &impl Position) -> Found {
    let moves = walk.moves(position);
    let Some(mv) = chance::choose(&mut walk.rng, &moves) else { return judge(walk, position) };
    let mut line = Line::WORST;
    line.keep_better(mv, walk.child(position, mv, Window::FULL, |walk, next, _| judge(walk, next))?);
    Ok(line)
}
