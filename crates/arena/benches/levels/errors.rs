//! How the levels err. Static exchanges find the suspects, and a search at full strength confirms them.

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

/// Errors, and the chances to make them.
#[derive(Clone, Copy, Default)]
struct Share {
    errors: u32,
    chances: u32,
}

impl Share {
    fn add(&mut self, erred: bool) {
        (self.errors, self.chances) = (self.errors + u32::from(erred), self.chances + 1);
    }
}

pub struct Errors<G: EngineGame> {
    judge: Engine<G>,
    /// In the order of [`HEADINGS`].
    shares: HashMap<Level, [Share; 3]>,
}

impl<G: EngineGame> Errors<G> {
    pub fn new() -> Self {
        Self { judge: Engine::new(), shares: HashMap::new() }
    }

    pub fn cells(&self, level: Level) -> [String; 3] {
        let cell = |Share { errors, chances }| {
            format!("{:.1}% of {chances}", 100.0 * f64::from(errors) / f64::from(chances.max(1)))
        };
        self.shares.get(&level).copied().unwrap_or_default().map(cell)
    }

    /// Counts the moves of a match's first player, which is at `level`, in the game with this index.
    pub fn study(&mut self, game: &LiveGame<G>, index: u32, level: Level) {
        let (positions, moves) = (game.history().positions(), game.history().moves());
        for ply in moves.len() - game.played().len()..moves.len() {
            let position = &positions[ply];
            let lead = self.judge.network().scale().centipawns(self.judge.network().evaluate(position));
            if position.turn() == Color::ALL[index as usize % 2] && lead.abs() < DECIDED {
                self.study_move(position, moves[ply - 1], moves[ply], level);
            }
        }
    }

    fn study_move(&mut self, position: &G, last_move: Move, played: Move, level: Level) {
        let exposes = !winning_captures(&position.after(played), PIECE + exchange::gain(position, played)).is_empty();
        let hangs = exposes && self.score(position, None) - self.score(position, Some(played)) >= PIECE;
        self.shares.entry(level).or_default()[0].add(hangs);

        // Only a lone capture has one direction, and a recapture is no test of sight.
        let [capture] = winning_captures(position, PIECE)[..] else { return };
        let [from, to] = [capture.from(), capture.to()].map(|at| at.relative_to::<G>(position.turn()).rank::<G>());
        if from != to && !(capture.to() == last_move.to() && position.quiet_plies() == 0) {
            let missed =
                played != capture && self.score(position, Some(capture)) - self.score(position, Some(played)) >= PIECE;
            self.shares.entry(level).or_default()[if to > from { 1 } else { 2 }].add(missed);
        }
    }

    /// Centipawns for the side to move, after a given move or the best one.
    fn score(&mut self, position: &G, mv: Option<Move>) -> i32 {
        let limits = Limits { nodes: Some(JUDGE_NODES), root_moves: mv.map(|mv| vec![mv]), ..Limits::default() };
        let analysis = self.judge.search(&History::new(position.clone()), &limits, &Signals::default(), &mut |_| {});
        self.judge.network().scale().centipawns(analysis.lines[0].value)
    }
}

fn winning_captures<G: EngineGame>(position: &G, gain: i32) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|&mv| position.captured(mv).is_some() && exchange::at_least(position, mv, gain));
    moves
}
