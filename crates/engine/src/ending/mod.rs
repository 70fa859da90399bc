//! What the engine knows of small endings without its network.
//!
//! The [`Tables`] say who wins every position of a few materials. They come from [retrograde analysis](solver), which
//! is written once for both games and knows them only by their rules. They do not say how to win: that is left to the
//! search, guided by the network or, against a [bare king](riverrook_knowledge::bare_king), by a rule.

mod layout;
mod material;
mod solver;
mod tables;

pub use material::Material;
use riverrook_rules::{Bitboard, Color, Game, Move, Role, Setup, Xiangqi};
pub use tables::Tables;

use crate::{EngineGame, Proven, RankedMove, Value};

/// The least evaluation of a won position, in the network's units.
const WON: i32 = 1200;
/// A fortress that the tables show only with fewer pieces keeps this part of its evaluation.
const FORTRESS_DIVISOR: i32 = 8;

/// What the built-in tables hold of a position, if anything.
#[inline]
pub fn probe<G: EngineGame>(position: &G) -> Option<Proven> {
    if position.is_small_ending() { G::endings().probe(position) } else { None }
}

/// The tables know no rule on repetition. So where both sides could check or chase, the search must still see whether
/// a defence is allowed.
#[inline]
pub(crate) fn is_sure_draw<G: EngineGame>(position: &G) -> bool {
    probe(position) == Some(Proven::Draw)
        && !(G::REPETITION_CAN_LOSE && position.can_win(Color::White) && position.can_win(Color::Black))
}

/// Corrects an `evaluation` by the tables. A win is lifted, but keeps its order, which shows the way forward.
#[inline]
pub(crate) fn corrected<G: EngineGame>(position: &G, evaluation: Value) -> Value {
    let lifted = |units: i32| units.max(WON + units.max(0) / 2);
    match probe(position) {
        Some(Proven::Win) => Value(lifted(evaluation.0)),
        Some(Proven::Loss) => -Value(lifted(-evaluation.0)),
        Some(Proven::Draw) => Value::DRAW,
        None if position.is_likely_fortress() => Value(evaluation.0 / FORTRESS_DIVISOR),
        None => evaluation,
    }
}

/// The results of `moves`, if the best of them draws. The search then chooses among those that hold the draw as if it
/// knew nothing, and so still tries to win against a fallible opponent.
pub(crate) fn rank_drawing_moves<G: EngineGame>(position: &G, moves: &[Move]) -> Option<Vec<RankedMove>> {
    if !is_sure_draw(position) {
        return None;
    }
    let rank = |&mv| {
        let result = -probe(&position.after(mv))?;
        Some(RankedMove { mv, result, rank: usize::from(result != Proven::Draw) })
    };
    let ranked: Vec<RankedMove> = moves.iter().map(rank).collect::<Option<_>>()?;
    ranked.iter().any(|it| it.result == Proven::Draw).then_some(ranked)
}

/// Whether a chariot, the only attacker on the board, could not win without its own advisors and elephants. They never
/// cross the river, and so seldom change that.
#[cold]
pub(crate) fn holds_against_chariot(position: &Xiangqi, attacker: Color) -> bool {
    let mut setup: Setup = position.to_setup();
    let guards = position.by_piece(Role::Advisor.of(attacker)) | position.by_piece(Role::Bishop.of(attacker));
    guards.squares().for_each(|square| setup.board[square.index()] = None);
    Xiangqi::from_setup(&setup).is_ok_and(|stripped| probe(&stripped) == Some(Proven::Draw))
}
