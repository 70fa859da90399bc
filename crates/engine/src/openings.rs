//! Openings made from a seed.

use std::collections::HashSet;

use fastrand::Rng;
use riverrook_rules::{Chess, Game, History};

use crate::{Engine, EngineGame, Limits, Score, Signals, chance};

/// An opening is kept when a search of `JUDGE_NODES` puts neither side further ahead than this.
const BALANCED_CP: u32 = 150;
const JUDGE_NODES: u64 = 2_000;
/// After this many lopsided or repeated tries, the best of them has to do.
const TRIES: usize = 64;

/// An endless series of different, roughly balanced openings of random moves.
#[derive(Debug)]
pub struct RandomOpenings<G: EngineGame> {
    /// `None` draws a Chess960 start for each opening.
    root: Option<History<G>>,
    plies: u32,
    rng: Rng,
    judge: Engine<G>,
    used: HashSet<u64>,
}

impl<G: EngineGame> RandomOpenings<G> {
    /// Openings that add `plies` random moves to `root`.
    pub fn new(root: History<G>, plies: u32, seed: u64) -> Self {
        Self { root: Some(root), plies, rng: Rng::with_seed(seed), judge: Engine::new(), used: HashSet::new() }
    }

    /// Openings that each start from another array of Chess960.
    pub fn chess960(plies: u32, seed: u64) -> Self {
        Self { root: None, ..Self::new(History::default(), plies, seed) }
    }

    /// Makes the following openings go on from `root`.
    pub fn start_from(&mut self, root: History<G>) {
        self.root = Some(root);
    }

    /// Random moves, as many of them as leave a game to play.
    fn candidate(&mut self) -> Option<History<G>> {
        let mut history = self.root.clone().or_else(|| random_chess960_start(&mut self.rng).map(History::new))?;
        for _ in 0..self.plies {
            let Some(mv) = chance::choose(&mut self.rng, &history.position().legal_moves()) else { break };
            history.push(mv).ok()?;
            if history.outcome().is_some() {
                history.pop();
                break;
            }
        }
        Some(history)
    }

    /// How far from level the position is; a repeated or decided one is as far as can be.
    fn imbalance(&mut self, history: &History<G>) -> u32 {
        if self.used.contains(&history.position().key()) {
            return u32::MAX;
        }
        let limits = Limits { nodes: Some(JUDGE_NODES), ..Limits::default() };
        let analysis = self.judge.search(history, &limits, &Signals::default(), &mut |_| {});
        match analysis.lines.first().map(|line| line.score) {
            Some(Score::Cp(cp)) => cp.unsigned_abs(),
            _ => u32::MAX,
        }
    }
}

impl<G: EngineGame> Iterator for RandomOpenings<G> {
    type Item = History<G>;

    fn next(&mut self) -> Option<History<G>> {
        let mut tried = Vec::new();
        while tried.len() < TRIES && tried.last().is_none_or(|&(imbalance, _)| imbalance > BALANCED_CP) {
            let candidate = self.candidate()?;
            tried.push((self.imbalance(&candidate), candidate));
        }
        let (_, opening) = tried.into_iter().min_by_key(|&(imbalance, _)| imbalance)?;
        self.used.insert(opening.position().key());
        Some(opening)
    }
}

/// One of the 960 start positions; `None` for a game that is not chess.
pub fn random_chess960_start<G: Game>(rng: &mut Rng) -> Option<G> {
    let start = Chess::chess960_start(rng.u32(..Chess::CHESS960_STARTS))?;
    G::from_fen_with(&start.explicit_fen(), true).ok()
}
