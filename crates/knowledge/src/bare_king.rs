//! Hunting a king that has no help. Quick self-play seldom gets this done, so a network would learn that it is a draw.

use riverrook_rules::{Bitboard, Chess, Color, Game, Role, Square};

use crate::{Knowledge, Value};

/// Above what a network gives any position that is still in doubt.
const SURE_WIN: i32 = 2400;
/// The network's units for each half square between the losing king and the centre, and each square between the kings.
const TOWARD_THE_EDGE: i32 = 25;
const KINGS_APART: i32 = 25;
/// The same for each square between that king and the long diagonal whose corners a lone bishop cannot attack. It
/// outweighs all else, since the king must be driven out of the wrong corner.
const TOWARD_THE_BISHOPS_CORNER: i32 = 400;

/// The score of a chess position in which one king is bare, if the material alone decides it.
#[inline]
pub fn score(position: &Chess) -> Option<Value> {
    let hunted = Color::ALL.into_iter().find(|&color| position.by_color(color).is_power_of_two())?;
    Some(Value::evaluation(hunt(position, !hunted)? * if position.turn() == hunted { -1 } else { 1 }))
}

#[cold]
fn hunt(position: &Chess, hunter: Color) -> Option<i32> {
    let count = |role| position.by_role(role).count();
    let is_dark = |square: Square| (square.file::<Chess>() + square.rank::<Chess>()).is_multiple_of(2);
    let dark_bishops = position.by_role(Role::Bishop).filter(is_dark).count();
    let win = SURE_WIN + material(position, hunter) + progress(position, hunter);
    if count(Role::Queen) + count(Role::Rook) > 0 || (1..count(Role::Bishop)).contains(&dark_bishops) {
        Some(win)
    } else if count(Role::Bishop) > 0 && count(Role::Knight) > 0 {
        let king = position.king(!hunter);
        let king = if dark_bishops > 0 { king } else { king.mirrored::<Chess>() };
        let off_diagonal = (king.file::<Chess>() + king.rank::<Chess>()).abs_diff(7) as i32;
        // Counted from beside the corner, so that no piece is given up to reach this ending.
        Some(win + TOWARD_THE_BISHOPS_CORNER * (off_diagonal - 6))
    } else {
        (count(Role::Pawn) == 0 && count(Role::Knight) <= 2).then_some(0)
    }
}

/// In centipawns.
pub fn material<G: Knowledge>(position: &G, color: Color) -> i32 {
    G::ROLES.iter().map(|&role| G::WORTH[role.index()] * position.by_piece(role.of(color)).count() as i32).sum()
}

/// How far `winner` has got with cornering the other king.
pub fn progress<G: Game>(position: &G, winner: Color) -> i32 {
    let [own, hunted] = [winner, !winner].map(|color| position.king(color)).map(|at| (at.file::<G>(), at.rank::<G>()));
    let off_centre = (2 * hunted.0).abs_diff(G::FILES - 1) + (2 * hunted.1).abs_diff(G::RANKS - 1);
    let apart = own.0.abs_diff(hunted.0) + own.1.abs_diff(hunted.1);
    TOWARD_THE_EDGE * off_centre as i32 - KINGS_APART * apart as i32
}
