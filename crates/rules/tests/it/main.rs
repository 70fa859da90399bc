mod endings;
mod generation;
mod notation;
mod pictures;
mod positions;
mod typing;

use riverrook_rules::{Game, History, notation::coordinate};

pub fn played<G: Game>(fen: &str, moves: &str) -> History<G> {
    let mut history = History::new(G::from_fen(fen).unwrap());
    for text in moves.split_whitespace() {
        let mv = coordinate::read(history.position(), text, G::FIRST_RANK);
        history.push(mv.unwrap_or_else(|| panic!("{text} in {:?}", history.position()))).unwrap();
    }
    history
}

/// The positions of seeded random games.
pub fn random_positions<G: Game>(start: &G, games: u64) -> Vec<G> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let (mut rng, mut position) = (fastrand::Rng::with_seed(seed), start.clone());
        for _ in 0..200 {
            let Some(mv) = rng.choice(position.legal_moves()) else { break };
            position.play(mv).unwrap();
            positions.push(position.clone());
        }
    }
    positions
}
