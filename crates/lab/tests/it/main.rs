mod algorithms;
mod experiments;
mod tables;
mod trees;

use riverrook_engine::{EngineGame, Signals};
use riverrook_lab::{Algorithm, Evaluation, Report, Search};
use riverrook_rules::Game;

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn search<G: EngineGame>(algorithm: Algorithm, depth: u32, position: &G, evaluation: &Evaluation<G>) -> Report {
    Search::new(algorithm, depth).run(position, evaluation, &Signals::default(), &mut |_| {}).unwrap()
}

/// A position from a random game, which may have ended. Late ones are bare, and rich in mates and promotions.
fn random_position<G: Game>(rng: &mut fastrand::Rng) -> G {
    let mut position = G::start();
    for _ in 0..rng.u32(..300) {
        let Some(mv) = rng.choice(position.legal_moves()) else { break };
        position.play_unchecked(mv);
    }
    position
}
