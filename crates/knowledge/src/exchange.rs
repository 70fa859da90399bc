//! Static exchange evaluation: the outcome of capturing back and forth on one square, cheapest piece first.

use riverrook_rules::{Bitboard, Move, Role};

use crate::Knowledge;

#[inline]
fn worth<G: Knowledge>(role: Role) -> i32 {
    G::WORTH[role.index()]
}

/// The material that a legal move gains at once, in centipawns.
#[inline]
pub fn gain<G: Knowledge>(position: &G, mv: Move) -> i32 {
    let promotion = position.promotion(mv).map_or(0, |role| worth::<G>(role) - worth::<G>(Role::Pawn));
    position.captured(mv).map_or(0, worth::<G>) + promotion
}

/// Whether a legal move nets at least `threshold` centipawns when either side may stop capturing at any time.
pub fn at_least<G: Knowledge>(position: &G, mv: Move, threshold: i32) -> bool {
    let surplus = gain(position, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    // What the side that captured last has to spare if its piece is now taken.
    let mut balance = surplus - worth::<G>(position.promotion(mv).unwrap_or(position.mover(mv).role()));
    let mut last = position.turn();
    let mut occupied = position.occupied() ^ G::Bits::of(mv.from());
    while balance < 0 {
        // Found afresh each time: a capture uncovers sliders, and in xiangqi changes screens and horses' legs too.
        let attackers = position.attackers(mv.to(), occupied);
        let candidates = attackers & position.by_color(!last);
        if !candidates.any() {
            break;
        }
        let cheapest = G::ROLES.iter().find_map(|&role| Some((role, (candidates & position.by_role(role)).first()?)));
        let Some((role, square)) = cheapest else { break };
        if role == Role::King && attackers != candidates {
            break;
        }
        occupied = occupied ^ G::Bits::of(square);
        balance = -balance - 1 - worth::<G>(role);
        last = !last;
    }
    last == position.turn()
}
