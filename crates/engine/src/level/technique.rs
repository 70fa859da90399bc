//! Finishing a won game. People who blunder in a fight still know how to do that, and by a rule more than by search:
//! drive the king to the edge, and bring up your own.

use riverrook_rules::{Bitboard, Color, Game, Role};

use crate::EngineGame;

/// With this lead in centipawns over a side that has nothing left to attack with, only technique remains.
const DECISIVE_LEAD: i32 = 400;
/// The network's units for each half square between the losing king and the centre, and each square between the kings.
const TOWARD_THE_EDGE: i32 = 25;
const KINGS_APART: i32 = 25;

/// Whether the side to move has only to finish the game.
pub(super) fn is_all_that_remains<G: EngineGame>(position: &G) -> bool {
    let (us, them) = (position.turn(), !position.turn());
    let material = |color: Color| -> i32 {
        let worth = |&role: &Role| G::PIECE_VALUES[role.index()] * position.by_piece(role.of(color)).count() as i32;
        G::ROLES.iter().map(worth).sum()
    };
    position.lacks_attackers(them) && material(us) - material(them) >= DECISIVE_LEAD
}

/// How far `winner` has got with cornering the other king.
pub(super) fn progress<G: Game>(position: &G, winner: Color) -> i32 {
    let [own, hunted] = [winner, !winner].map(|color| position.king(color)).map(|at| (at.file::<G>(), at.rank::<G>()));
    let off_centre = (2 * hunted.0).abs_diff(G::FILES - 1) + (2 * hunted.1).abs_diff(G::RANKS - 1);
    let apart = own.0.abs_diff(hunted.0) + own.1.abs_diff(hunted.1);
    TOWARD_THE_EDGE * off_centre as i32 - KINGS_APART * apart as i32
}
