//! A player that is asked what it thinks of positions, and not for the moves of a game.

use std::time::Duration;

use riverrook_engine::{Analysis, AnalysisLine, AnalysisReport, Engine, EngineGame, Limits, Score, Signals};
use riverrook_rules::notation::write_moves;
use riverrook_rules::{Game, History, Move, Notation};

use crate::outside::{HAS_PROCESSES, OutsideEngine};
use crate::player::{Failure, Player, StartError};
use crate::spec::{Effort, PlayerKind, PlayerSpec};

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opinion {
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// The best first, each with its score for the side to move. Their moves are legal. Only a search that was stopped
    /// can have none, and only a position without a legal move has one that is empty.
    pub lines: Vec<(Score, Vec<Move>)>,
}

impl Opinion {
    pub fn report<G: Game>(&self, position: &G, notation: Notation) -> AnalysisReport {
        let write = |(score, moves): &(Score, Vec<Move>)| AnalysisLine {
            score: score.for_white(position.turn()),
            pv: write_moves(position, moves, Notation::Coordinate),
            text: write_moves(position, moves, notation),
        };
        let lines = self.lines.iter().map(write).collect();
        AnalysisReport { depth: self.depth, nodes: self.nodes, seconds: self.elapsed.as_secs_f64(), lines }
    }
}

impl From<&Analysis> for Opinion {
    fn from(analysis: &Analysis) -> Self {
        let lines = analysis.lines.iter().map(|line| (line.score, line.pv.clone())).collect();
        Self { depth: analysis.depth, nodes: analysis.nodes, elapsed: analysis.elapsed, lines }
    }
}

/// An outside engine ends when its adviser is dropped.
#[derive(Debug)]
pub struct Adviser<G: EngineGame> {
    name: String,
    source: Source<G>,
}

#[derive(Debug)]
enum Source<G: EngineGame> {
    BuiltIn(Box<Engine<G>>),
    Outside(Box<OutsideEngine>),
}

impl PlayerSpec {
    /// Starts an engine for searches of games like the one from `start`, with limits of the kind that `limits` has.
    pub fn start_adviser<G: EngineGame>(&self, start: &G, limits: &Limits) -> Result<Adviser<G>, StartError> {
        let Limits { depth, nodes, movetime, .. } = *limits;
        // Each search has its own limits, so they are no part of the name.
        let plain = Self { effort: Effort::default(), time_control: None, ..self.clone() };
        match &self.kind {
            PlayerKind::Algorithm(_) | PlayerKind::Script(_) => Err(StartError::NoAdviser(self.display_name())),
            PlayerKind::Engine(engine) => {
                Ok(Adviser { name: plain.display_name(), source: Source::BuiltIn(Box::new(engine.start()?)) })
            }
            PlayerKind::Command(_) if !HAS_PROCESSES => Err(StartError::NoProcesses),
            PlayerKind::Command(command) => {
                let player = Self { effort: Effort { depth, nodes, movetime }, ..plain.clone() };
                let engine = OutsideEngine::start::<G>(&player, command)?;
                let name = plain.display_name_as(engine.own_name());
                let adviser = Adviser { name, source: Source::Outside(Box::new(engine)) };
                adviser.check_variant(start).map(|()| adviser)
            }
        }
    }
}

impl<G: EngineGame> Adviser<G> {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Refuses a game whose castling rights the engine would misread.
    pub fn check_variant(&self, start: &G) -> Result<(), StartError> {
        match &self.source {
            Source::Outside(engine) if start.is_chess960() && !Player::<G>::plays_chess960(&**engine) => {
                Err(StartError::NoChess960(self.name.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Has the engine forget its earlier searches.
    pub fn new_game(&mut self, start: &G) -> Result<(), Failure> {
        match &mut self.source {
            Source::BuiltIn(engine) => {
                engine.new_game();
                Ok(())
            }
            Source::Outside(engine) => engine.new_game(start),
        }
    }

    /// Searches within the depth, nodes and movetime of `limits`. An outside engine may give fewer lines than are asked
    /// for, and may ignore `root_moves`.
    pub fn analyse(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Opinion),
    ) -> Result<Opinion, Failure> {
        match &mut self.source {
            Source::BuiltIn(engine) => {
                Ok((&engine.search(history, limits, signals, &mut |so_far| progress(&so_far.into()))).into())
            }
            Source::Outside(_) if !HAS_PROCESSES => unreachable!("none can be started"),
            Source::Outside(engine) => engine.analyse(history, limits, signals, progress),
        }
    }
}
