//! How the levels err. Static exchanges find the suspects, and a search at full strength confirms them.

use std::cmp::Ordering;
use std::collections::HashMap;

use riverrook_arena::LiveGame;
use riverrook_engine::{Engine, EngineGame, Level, Limits, Signals, exchange};
use riverrook_rules::{Color, History, Move};

pub const HEADINGS: [&str; 3] = ["Moves that hang a piece", "Forward captures missed", "Backward captures missed"];
/// The centipawns that count as a piece.
const PIECE: i32 = 200;
/// Beyond this lead either way the game is decided, and a piece more or less is no error.
const DECIDED: i32 = 900;
const JUDGE_NODES: u64 = 1000;
const MOST_CHANCES: usize = 1000;

/// A position in which one capture wins a piece, and no other move comes near.
struct Chance<G> {
    history: History<G>,
    capture: Move,
}

pub struct Errors<G: EngineGame> {
    judge: Engine<G>,
    /// Each level's moves that hung a piece, and all its moves.
    hanging: HashMap<Level, [usize; 2]>,
    /// Captures forwards and backwards, from everyone's games. All levels are asked about the same ones.
    chances: [Vec<Chance<G>>; 2],
}

impl<G: EngineGame> Errors<G> {
    pub fn new() -> Self {
        Self { judge: Engine::new(), hanging: HashMap::new(), chances: Default::default() }
    }

    /// Studies a game of a match whose first player is at `level`.
    pub fn study(&mut self, game: &LiveGame<G>, index: u32, level: Level) {
        let (positions, moves) = (game.history().positions(), game.history().moves());
        for ply in moves.len() - game.played().len()..moves.len() {
            let (position, network) = (&positions[ply], self.judge.network());
            if network.scale().centipawns(network.evaluate(position)).abs() >= DECIDED {
                continue;
            }
            if position.turn() == Color::ALL[index as usize % 2] {
                let hangs = self.hangs_a_piece(position, moves[ply]);
                let [errors, all] = self.hanging.entry(level).or_default();
                (*errors, *all) = (*errors + usize::from(hangs), *all + 1);
            }
            self.collect_chance(&positions[ply - 1], moves[ply - 1]);
        }
    }

    /// A level's row, in the order of [`HEADINGS`]. Captures are left blank unless they are `wanted`.
    pub fn cells(&self, level: Level, wanted: bool) -> [String; 3] {
        let share = |[errors, all]: [usize; 2]| format!("{:.1}%", 100.0 * errors as f64 / all as f64);
        let mut engine = Engine::new();
        engine.set_level(level);
        let mut misses = |chance: &&Chance<G>| {
            let analysis = engine.search(&chance.history, &Limits::default(), &Signals::default(), &mut |_| {});
            analysis.best() != Some(chance.capture)
        };
        let [forward, backward] = self.chances.each_ref().map(|chances| {
            if wanted { share([chances.iter().filter(&mut misses).count(), chances.len()]) } else { String::new() }
        });
        [share(self.hanging[&level]), forward, backward]
    }

    pub fn chance_counts(&self) -> [usize; 2] {
        self.chances.each_ref().map(Vec::len)
    }

    fn hangs_a_piece(&mut self, position: &G, played: Move) -> bool {
        let exposes = !winning_captures(&position.after(played), PIECE + exchange::gain(position, played)).is_empty();
        exposes && self.score(position, position.legal_moves()) - self.score(position, vec![played]) >= PIECE
    }

    fn collect_chance(&mut self, before: &G, last_move: Move) {
        let mut history = History::new(before.clone());
        history.push(last_move).expect("it was played");
        let position = history.position();
        let [capture] = winning_captures(position, PIECE)[..] else { return };
        let [from, to] = [capture.from(), capture.to()].map(|at| at.relative_to::<G>(position.turn()).rank::<G>());
        let direction = match to.cmp(&from) {
            Ordering::Greater => 0,
            Ordering::Less => 1,
            Ordering::Equal => return,
        };
        // A recapture is no test of sight.
        let recaptures = capture.to() == last_move.to() && before.captured(last_move).is_some();
        let others = Vec::from_iter(position.legal_moves().into_iter().filter(|&mv| mv != capture));
        let wanted = !recaptures && !others.is_empty() && self.chances[direction].len() < MOST_CHANCES;
        if wanted && self.score(position, vec![capture]) - self.score(position, others) >= PIECE {
            self.chances[direction].push(Chance { history, capture });
        }
    }

    /// Centipawns for the side to move, after the best of `moves`.
    fn score(&mut self, position: &G, moves: Vec<Move>) -> i32 {
        let limits = Limits { nodes: Some(JUDGE_NODES), root_moves: Some(moves), ..Limits::default() };
        let analysis = self.judge.search(&History::new(position.clone()), &limits, &Signals::default(), &mut |_| {});
        self.judge.network().scale().centipawns(analysis.lines[0].value)
    }
}

fn winning_captures<G: EngineGame>(position: &G, gain: i32) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|&mv| position.captured(mv).is_some() && exchange::at_least(position, mv, gain));
    moves
}
