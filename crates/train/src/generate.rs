//! Self-play: quick games from varied openings, with the search's score for every move.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use fastrand::Rng;
use riverrook_engine::{Analysis, Engine, EngineGame, Limits, Network, Signals};
use riverrook_gpu::{Games, Played};
use riverrook_kernels::play::Referee;
use riverrook_kernels::play::custom::{
    HARD_NODE_FACTOR, LOPSIDED, OPENING_DEPTH, OPENING_PLIES, is_offered, node_factor,
};
use riverrook_rules::{History, Move, zobrist};

use crate::Error;
use crate::data::{End, Record, Totals, Writer};

/// Small enough to stay in the processor's cache and to clear between games.
const HASH_MIB: usize = 1;

#[derive(Clone, Debug)]
pub struct Settings<G> {
    pub network: Arc<Network<G>>,
    /// No new iteration starts after this many nodes, or three times as many in an ending.
    pub nodes: u64,
    /// Breaks most games off where the ending begins.
    pub middlegames: bool,
    /// Stop once the file holds this many positions.
    pub positions: Option<u64>,
    pub seed: u64,
    pub threads: usize,
}

impl<G> Settings<G> {
    fn wants_more(&self, totals: Totals) -> bool {
        self.positions.is_none_or(|wanted| totals.positions < wanted)
    }
}

/// Appends games to `path` until it is full enough or `stop` is set. `progress` hears the file's totals at the start
/// and after each game.
pub fn generate<G: EngineGame>(
    path: &Path,
    settings: &Settings<G>,
    stop: &AtomicBool,
    mut progress: impl FnMut(Totals),
) -> Result<Totals, Error> {
    let mut writer = Writer::open(path, G::KIND)?;
    let players = (0..settings.threads).map(|_| SelfPlayer::new(settings)).collect::<Result<Vec<_>, _>>()?;
    let next_number = &AtomicU64::new(writer.totals().next_number);
    progress(writer.totals());
    std::thread::scope(|scope| {
        let (sender, games) = mpsc::channel();
        for (sender, mut player) in std::iter::repeat_n(sender, players.len()).zip(players) {
            scope.spawn(move || {
                while !stop.load(Relaxed) && sender.send(player.play(next_number.fetch_add(1, Relaxed))).is_ok() {}
            });
        }
        while settings.wants_more(writer.totals()) {
            let Ok(record) = games.recv() else { break };
            writer.append(&record)?;
            progress(writer.totals());
        }
        Ok(writer.totals())
    })
}

/// As [`generate`] does, but by going on with the `games` in a GPU.
pub fn generate_on_gpu<G: EngineGame>(
    games: &mut Games<G>,
    path: &Path,
    settings: &Settings<G>,
    stop: &AtomicBool,
    mut progress: impl FnMut(Totals),
) -> Result<Totals, Error> {
    let mut writer = Writer::open(path, G::KIND)?;
    // A file that is gone on with must not get the same games again.
    let seed = zobrist::mix(settings.seed) ^ writer.totals().next_number;
    games.set_network(&settings.network)?;
    progress(writer.totals());
    while !stop.load(Relaxed) && settings.wants_more(writer.totals()) {
        for Played { end, opening, moves } in games.play(settings.nodes, settings.middlegames, seed)? {
            writer.append(&Record { number: writer.totals().next_number, end, opening, moves })?;
        }
        progress(writer.totals());
    }
    Ok(writer.totals())
}

/// Plays games against itself. A game depends only on the settings and its number.
#[derive(Debug)]
pub struct SelfPlayer<G: EngineGame> {
    engine: Engine<G>,
    nodes: u64,
    middlegames: bool,
    signals: Signals,
    seed: u64,
}

impl<G: EngineGame> SelfPlayer<G> {
    pub fn new(settings: &Settings<G>) -> Result<Self, Error> {
        let mut engine = Engine::new();
        engine.set_hash(HASH_MIB)?;
        engine.set_network(settings.network.clone());
        let &Settings { nodes, middlegames, seed, .. } = settings;
        Ok(Self { engine, nodes, middlegames, signals: Signals::default(), seed })
    }

    fn search(&mut self, history: &History<G>) -> Analysis {
        let nodes = self.nodes.saturating_mul(node_factor(history.position()).into());
        let hard_nodes = nodes.saturating_mul(HARD_NODE_FACTOR.into());
        let limits = Limits { soft_nodes: Some(nodes), nodes: Some(hard_nodes), is_broad: true, ..Limits::default() };
        self.engine.search(history, &limits, &self.signals, &mut |_| {})
    }

    pub fn play(&mut self, number: u64) -> Record {
        let mut rng = Rng::with_seed(zobrist::mix(zobrist::mix(self.seed) ^ number));
        self.engine.new_game();
        let mut history = self.opening(&mut rng);
        let (opening, mut moves) = (history.moves().into(), Vec::new());
        let mut referee = Referee::new(self.middlegames, |sides| rng.u32(..sides));

        loop {
            let analysis = self.search(&history);
            let (mv, score) = (analysis.lines[0].pv[0], analysis.lines[0].value);
            moves.push((mv, score));
            history.push(mv).expect("the engine plays legal moves");
            let by_rule = history.outcome().map(|outcome| End::from(outcome.winner));
            let forced = by_rule.or((moves.len() == Record::MOST_MOVES).then_some(End::Drawn));
            if let Some(end) = referee.judge(history.position(), score, forced) {
                return Record { number, end, opening, moves };
            }
        }
    }

    /// Moves that leave a game worth playing. The bar drops with each try, so that any network finds one.
    fn opening(&mut self, rng: &mut Rng) -> History<G> {
        let mut bar = LOPSIDED;
        loop {
            let mut history = History::<G>::default();
            for _ in 0..OPENING_PLIES[rng.usize(..OPENING_PLIES.len())] {
                let Some(mv) = self.opening_move(&history, rng.u64(..)) else { break };
                history.push(mv).expect("the move is legal");
            }
            let score = self.search(&history).lines[0].value;
            if history.outcome().is_none() && score.0.abs() <= bar {
                return history;
            }
            bar += LOPSIDED / 20;
        }
    }

    fn opening_move(&mut self, history: &History<G>, dice: u64) -> Option<Move> {
        let mut offered = history.position().legal_moves();
        offered.retain(|&mv| is_offered(mv, dice));
        if offered.is_empty() {
            return None;
        }
        let limits = Limits { depth: Some(OPENING_DEPTH.into()), root_moves: Some(offered), ..Limits::default() };
        self.engine.search(history, &limits, &self.signals, &mut |_| {}).best()
    }
}
