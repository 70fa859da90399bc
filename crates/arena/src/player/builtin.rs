//! Riverrook's own engine as a player.

use riverrook_engine::{Analysis, Clock, Engine, EngineGame, EngineSpec, Limits, Signals};
use riverrook_rules::zobrist;

use super::{Failure, Player, Reply, StartError, Thought, Turn};
use crate::spec::{Effort, PlayerSpec};

pub(super) struct BuiltInEngine<G: EngineGame> {
    name: String,
    effort: Effort,
    seed: u64,
    games_begun: u64,
    engine: Engine<G>,
}

impl<G: EngineGame> BuiltInEngine<G> {
    pub fn start(player: &PlayerSpec, spec: &EngineSpec) -> Result<Self, StartError> {
        let seed = player.seed.unwrap_or_else(|| fastrand::u64(..));
        Ok(Self { name: player.display_name(), effort: player.effort, seed, games_begun: 0, engine: spec.start()? })
    }
}

impl<G: EngineGame> Player<G> for BuiltInEngine<G> {
    fn name(&self) -> &str {
        &self.name
    }

    fn number_next_game(&mut self, index: u32) {
        self.games_begun = index.into();
    }

    fn new_game(&mut self, _: &G) -> Result<(), Failure> {
        self.engine.new_game();
        self.engine.set_seed(zobrist::mix(self.seed) ^ self.games_begun);
        self.games_begun += 1;
        Ok(())
    }

    fn think(
        &mut self,
        turn: &Turn<G>,
        signals: &Signals,
        progress: &mut dyn FnMut(&Thought),
    ) -> Result<Reply, Failure> {
        let clock = turn.clock.map(|clock| Clock {
            remaining: clock.remaining(),
            increment: clock.control().increment,
            moves_to_go: clock.moves_to_go(),
        });
        let Effort { depth, nodes, movetime } = self.effort;
        let limits = Limits { depth, nodes, movetime, clock, ..Limits::default() };
        let analysis = self.engine.search(&turn.history, &limits, signals, &mut |so_far| progress(&thought(so_far)));
        let mv = analysis.best().ok_or_else(|| Failure::IllegalMove("no move".to_owned()))?;
        Ok(Reply { mv, thought: thought(&analysis) })
    }
}

fn thought(analysis: &Analysis) -> Thought {
    let line = analysis.lines.first();
    Thought {
        score: line.map(|line| line.score),
        depth: Some(analysis.depth),
        nodes: Some(analysis.nodes),
        pv: line.map(|line| line.pv.clone()).unwrap_or_default(),
    }
}
