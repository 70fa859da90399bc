//! A fixed set of searches. Its node count is a signature of the search and the network, and its speed a benchmark.

use std::time::Duration;

use riverrook_rules::{History, zobrist};
use web_time::Instant;

use crate::{Engine, EngineGame, Limits, Signals};

pub const BENCH_DEPTH: u32 = 13;
const GAMES: u64 = 4;
const RANDOM_PLIES: usize = 4;
const PLIES_BETWEEN_SEARCHES: usize = 15;
const PLIES: usize = 100;

#[derive(Clone, Copy, Debug, Default, derive_more::Display)]
#[display("{nodes} nodes {:.0} nps", *nodes as f64 / elapsed.as_secs_f64().max(1e-6))]
pub struct Bench {
    pub nodes: u64,
    pub elapsed: Duration,
}

/// Plays a few quick games from fixed openings, and searches every so often to `depth`, which covers all phases of
/// the game without a stored list of positions.
pub fn bench<G: EngineGame>(engine: &mut Engine<G>, depth: u32) -> Bench {
    let (started, mut nodes) = (Instant::now(), 0);
    for game in 0..GAMES {
        engine.new_game();
        let mut history = History::<G>::default();
        for ply in 0..PLIES {
            let mv = if ply < RANDOM_PLIES {
                let moves = history.position().legal_moves();
                moves.get((zobrist::mix(game ^ history.position().key()) % moves.len().max(1) as u64) as usize).copied()
            } else {
                let deep = (ply - RANDOM_PLIES).is_multiple_of(PLIES_BETWEEN_SEARCHES);
                let limits = Limits { depth: Some(if deep { depth } else { depth.min(5) }), ..Limits::default() };
                let analysis = engine.search(&history, &limits, &Signals::default(), &mut |_| {});
                nodes += analysis.nodes;
                analysis.best()
            };
            if mv.is_none_or(|mv| history.push(mv).is_err()) || history.outcome().is_some() {
                break;
            }
        }
    }
    Bench { nodes, elapsed: started.elapsed() }
}
