//! Finishing a won game. People who blunder in a fight still know how to do that, and by a rule more than by search:
//! drive the king to the edge, and bring up your own.

use riverrook_knowledge::bare_king::material;

use crate::EngineGame;

/// With this lead in centipawns over a side that has nothing left to attack with, only technique remains.
const DECISIVE_LEAD: i32 = 400;

/// Whether the side to move has only to finish the game.
pub(super) fn is_all_that_remains<G: EngineGame>(position: &G) -> bool {
    let (us, them) = (position.turn(), !position.turn());
    position.lacks_attackers(them) && material(position, us) - material(position, them) >= DECISIVE_LEAD
}
