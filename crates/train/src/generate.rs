//! Self-play: quick games from random openings, with the search's score for every move.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use fastrand::Rng;
use riverrook_engine::{Analysis, Engine, EngineGame, Limits, Network, Signals, Value};
use riverrook_rules::{Bitboard, Color, History, zobrist};

use crate::Error;
use crate::data::{Record, Totals, Writer};

/// Small enough to stay in the processor's cache and to clear between games.
const HASH_MIB: usize = 1;
/// The hard node limit as a multiple of the soft one, against the rare iteration that explodes.
const HARD_NODE_FACTOR: u64 = 20;
/// With so few pieces a plan takes many moves. A search that is too short for it would teach that won endings are drawn.
const ENDING_PIECES: usize = 8;
const ENDING_NODE_FACTOR: u64 = 3;
const OPENING_PLIES: [usize; 2] = [8, 9];
/// An opening whose first score is beyond this, in the network's units, is dropped.
const LOPSIDED: i32 = 700;
/// One game in this many is played to the end, so that the network sees mates and bare endings.
const PLAYED_OUT_ONE_IN: u32 = 6;

#[derive(Clone, Debug)]
pub struct Settings<G> {
    pub network: Arc<Network<G>>,
    /// No new iteration starts after this many nodes, or three times as many in an ending.
    pub nodes: u64,
    /// Stop once the file holds this many positions.
    pub positions: Option<u64>,
    pub seed: u64,
    pub threads: usize,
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
        while settings.positions.is_none_or(|wanted| writer.totals().positions < wanted) {
            let Ok(record) = games.recv() else { break };
            writer.append(&record)?;
            progress(writer.totals());
        }
        Ok(writer.totals())
    })
}

/// Plays games against itself. A game depends only on the settings and its number.
#[derive(Debug)]
pub struct SelfPlayer<G: EngineGame> {
    engine: Engine<G>,
    nodes: u64,
    signals: Signals,
    seed: u64,
}

impl<G: EngineGame> SelfPlayer<G> {
    pub fn new(settings: &Settings<G>) -> Result<Self, Error> {
        let mut engine = Engine::new();
        engine.set_hash(HASH_MIB)?;
        engine.set_network(settings.network.clone());
        Ok(Self { engine, nodes: settings.nodes, signals: Signals::default(), seed: settings.seed })
    }

    fn search(&mut self, history: &History<G>) -> Analysis {
        let is_ending = history.position().occupied().count() <= ENDING_PIECES;
        let nodes = self.nodes.saturating_mul(if is_ending { ENDING_NODE_FACTOR } else { 1 });
        let hard_nodes = nodes.saturating_mul(HARD_NODE_FACTOR);
        let limits = Limits { soft_nodes: Some(nodes), nodes: Some(hard_nodes), ..Limits::default() };
        self.engine.search(history, &limits, &self.signals, &mut |_| {})
    }

    pub fn play(&mut self, number: u64) -> Record {
        let mut rng = Rng::with_seed(zobrist::mix(zobrist::mix(self.seed) ^ number));
        self.engine.new_game();
        let mut history = self.opening(&mut rng);
        let mut record = Record { number, winner: None, opening: history.moves().into(), moves: Vec::new() };
        let mut referee = (rng.u32(..PLAYED_OUT_ONE_IN) != 0).then(Referee::default);

        while record.moves.len() < Record::MOST_MOVES {
            let analysis = self.search(&history);
            let (mv, score) = (analysis.lines[0].pv[0], analysis.lines[0].value);
            let white_score = history.position().turn().pick(score, -score);
            record.moves.push((mv, score));
            history.push(mv).expect("the engine plays legal moves");
            let ruled = || referee.as_mut()?.judge(white_score, history.position().quiet_plies());
            if let Some(winner) = history.outcome().map(|outcome| outcome.winner).or_else(ruled) {
                record.winner = winner;
                break;
            }
        }
        record
    }

    /// Random moves that leave a game worth playing. The bar drops with each try, so that any network finds one.
    fn opening(&mut self, rng: &mut Rng) -> History<G> {
        let mut bar = LOPSIDED;
        loop {
            let mut history = History::<G>::default();
            for _ in 0..OPENING_PLIES[rng.usize(..OPENING_PLIES.len())] {
                let Some(mv) = rng.choice(history.position().legal_moves()) else { break };
                history.push(mv).expect("the move is legal");
            }
            let score = self.search(&history).lines[0].value;
            if history.outcome().is_none() && score.0.abs() <= bar {
                return history;
            }
            bar += LOPSIDED / 20;
        }
    }
}

/// Ends games whose remaining moves would teach little.
#[derive(Default)]
struct Referee {
    plies: usize,
    /// The plies in a row with a winning score: positive for White, negative for Black.
    winning_streak: i32,
    level_streak: usize,
}

impl Referee {
    const WINNING: i32 = 1400;
    const WINNING_PLIES: i32 = 4;
    const LEVEL: i32 = 25;
    const LEVEL_PLIES: usize = 12;
    const EARLIEST_DRAW: usize = 70;
    const STALLED_PLIES: u16 = 50;

    /// The winner, or `Some(None)` for a draw, once the game can be called.
    fn judge(&mut self, white_score: Value, quiet_plies: u16) -> Option<Option<Color>> {
        self.plies += 1;
        self.level_streak = if white_score.0.abs() <= Self::LEVEL { self.level_streak + 1 } else { 0 };
        self.winning_streak = match white_score.0 {
            score if score >= Self::WINNING => self.winning_streak.max(0) + 1,
            score if score <= -Self::WINNING => self.winning_streak.min(0) - 1,
            _ => 0,
        };
        if self.winning_streak.abs() >= Self::WINNING_PLIES {
            return Some(Some(if self.winning_streak > 0 { Color::White } else { Color::Black }));
        }
        let level = self.plies >= Self::EARLIEST_DRAW && self.level_streak >= Self::LEVEL_PLIES;
        let stalled = quiet_plies >= Self::STALLED_PLIES && white_score.0.abs() < Self::WINNING / 4;
        (level || stalled).then_some(None)
    }
}
