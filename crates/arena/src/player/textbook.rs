//! A classroom algorithm as a player.

use riverrook_engine::{EngineGame, Signals};
use riverrook_lab::{Algorithm, Evaluation, MAX_DEPTH, Report, Search};
use riverrook_rules::zobrist::mix;

use super::{Failure, Player, Reply, StartError, Thought, Turn};
use crate::spec::{AlgorithmSpec, Effort, PlayerSpec};

#[derive(Debug)]
pub struct TextbookPlayer<G> {
    name: String,
    algorithm: Algorithm,
    evaluation: Evaluation<G>,
    effort: Effort,
    seed: u64,
    /// Makes an opening that comes again give another game.
    games_begun: u64,
    /// `None` until a game's first move.
    rng: Option<fastrand::Rng>,
}

impl<G: EngineGame> TextbookPlayer<G> {
    /// A player that chooses among equal moves by its `seed`. An `evaluation` that fails loses the game, as a crash.
    pub fn new(name: String, algorithm: Algorithm, evaluation: Evaluation<G>, effort: Effort, seed: u64) -> Self {
        Self { name, algorithm, evaluation, effort, seed, games_begun: 0, rng: None }
    }

    pub(super) fn start(player: &PlayerSpec, spec: &AlgorithmSpec) -> Result<Self, StartError> {
        let seed = player.seed.unwrap_or_else(|| fastrand::u64(..));
        Ok(Self::new(player.display_name(), spec.algorithm, spec.evaluation.load()?, player.effort, seed))
    }

    fn next_seed(&mut self, position: &G) -> u64 {
        let first_seed = mix(mix(self.seed) ^ self.games_begun) ^ position.key();
        self.rng.get_or_insert_with(|| fastrand::Rng::with_seed(first_seed)).u64(..)
    }
}

impl<G: EngineGame> Player<G> for TextbookPlayer<G> {
    fn name(&self) -> &str {
        &self.name
    }

    fn number_next_game(&mut self, index: u32) {
        self.games_begun = index.into();
    }

    fn new_game(&mut self, _: &G) -> Result<(), Failure> {
        self.games_begun += 1;
        self.rng = None;
        Ok(())
    }

    fn think(
        &mut self,
        turn: &Turn<G>,
        signals: &Signals,
        progress: &mut dyn FnMut(&Thought),
    ) -> Result<Reply, Failure> {
        let position = turn.history.position();
        let search = Search {
            seed: self.next_seed(position),
            shuffle: true,
            nodes: self.effort.nodes,
            movetime: self.effort.movetime.into_iter().chain(turn.clock.map(|clock| clock.share())).min(),
            ..Search::new(self.algorithm, self.effort.depth_of(self.algorithm).unwrap_or(MAX_DEPTH))
        };
        let report = search.run(position, &self.evaluation, signals, &mut |so_far| progress(&thought(so_far)));
        let report = report.map_err(|error| Failure::Crashed(error.to_string()))?;
        let mv = report.best().ok_or_else(|| Failure::IllegalMove("no move".to_owned()))?;
        Ok(Reply { mv, thought: thought(&report) })
    }
}

fn thought(report: &Report) -> Thought {
    Thought {
        score: Some(report.score),
        depth: Some(report.depth),
        nodes: Some(report.counts.nodes),
        pv: report.line.clone(),
    }
}
