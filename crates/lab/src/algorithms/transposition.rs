//! Iterative deepening with a table of the positions seen.
//!
//! Different orders of moves lead to the same position, which need be searched only once. Even where the stored value
//! is of no use, the move that was best there is worth trying first.

use riverrook_rules::Move;

use super::greedy::judge;
use super::iterative::put_first;
use super::ordered::captures_first;
use super::table::{Entry, Table};
use crate::position::Position;
use crate::tree::Note;
use crate::value::{Line, Window};
use crate::walk::{Found, Walk};

/// What is done where no depth is left.
type Horizon<P> = fn(&mut Walk, &P, Window) -> Found;

pub(super) fn run<P: Position>(walk: &mut Walk, root: &P, last_depth: i32, horizon: Horizon<P>) -> Found {
    let mut table = Table::default();
    let mut best = Line::WORST;
    for depth in 1..=last_depth {
        table.grow_for(depth);
        best = walk.root(depth, |walk| search(walk, &mut table, horizon, root, depth, Window::FULL, &best.moves()))?;
    }
    Ok(best)
}

fn search<P: Position>(
    walk: &mut Walk,
    table: &mut Table,
    horizon: Horizon<P>,
    position: &P,
    depth: i32,
    given: Window,
    expected: &[Move],
) -> Found {
    if depth == 0 {
        return horizon(walk, position, given);
    } else if let Some(value) = walk.game_over(position) {
        return Ok(Line::leaf(value));
    }
    let seen = table.get(position.key());
    if let Some(value) = seen.and_then(|entry| entry.answer(depth, given, walk.ply)) {
        walk.note(Note::FromTable);
        return Ok(Line::leaf(value));
    }
    let mut moves = captures_first(position, walk.moves(position));
    put_first(&mut moves, expected.first().copied().or(seen.and_then(Entry::best_move)));
    let (mut best, mut window) = (Line::WORST, given);
    for &mv in &moves {
        let expected = expected.strip_prefix(&[mv]).unwrap_or_default();
        let reply = walk.child(position, mv, window.flipped(), |walk, next, window| {
            search(walk, table, horizon, next, depth - 1, window, expected)
        })?;
        best.keep_better(mv, reply);
        window.alpha = window.alpha.max(best.value);
        if window.alpha >= window.beta {
            walk.cut_off(&moves);
            break;
        }
    }
    table.put(position.key(), depth, given, walk.ply, &best);
    Ok(best)
}

/// The plain horizon: the position is taken as it stands.
pub(super) fn stand_still(walk: &mut Walk, position: &impl Position, _: Window) -> Found {
    judge(walk, position)
}
