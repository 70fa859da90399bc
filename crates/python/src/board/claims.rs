//! The end of a game, in python-chess's order and with the draws that it lets the side to move claim.

use riverrook_rules::{Game, History, Move, Outcome, Reason};

pub fn outcome<G: Game>(history: &History<G>, claim_draw: bool) -> Option<Outcome> {
    let (position, ruled) = (history.position(), history.outcome());
    match ruled {
        Some(Outcome { winner: Some(_), .. }) => ruled,
        _ if position.is_dead() => Some(Outcome::draw(Reason::InsufficientMaterial)),
        Some(Outcome { reason: Reason::Stalemate, .. }) => ruled,
        _ if claim_draw && can_claim_move_limit(position) => Some(Outcome::draw(Reason::MoveLimit)),
        None if claim_draw && can_claim_repetition(history) => Some(Outcome::draw(Reason::Repetition)),
        _ => ruled,
    }
}

/// Whether the limit is reached, or a move would reach it.
fn can_claim_move_limit<G: Game>(position: &G) -> bool {
    let reaches = |mv: Move| position.after(mv).quiet_plies() >= G::MOVE_LIMIT;
    let plies = position.quiet_plies();
    plies >= G::MOVE_LIMIT || (plies == G::MOVE_LIMIT - 1 && position.legal_moves().into_iter().any(reaches))
}

/// Whether a move would draw by a third occurrence.
fn can_claim_repetition<G: Game>(history: &History<G>) -> bool {
    // A third occurrence takes eight plies.
    if history.reversible_plies() < 7 {
        return false;
    }
    let mut ahead = history.clone();
    history.position().legal_moves().into_iter().any(|mv| {
        ahead.push(mv).expect("the move is legal");
        let draws = ahead.outcome() == Some(Outcome::draw(Reason::Repetition));
        ahead.pop();
        draws
    })
}
