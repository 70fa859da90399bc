//! The one interface behind which anything chooses moves.

mod builtin;
mod textbook;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use riverrook_engine::{EngineGame, Score, SetupError, Signals};
use riverrook_lab::ChoiceError;
use riverrook_rules::{Game, History, Move};

use crate::clock::Clock;
use crate::outside::{HAS_PROCESSES, OutsideEngine, ScriptPlayer};
use crate::spec::{PlayerKind, PlayerSpec};
use builtin::BuiltInEngine;
pub use textbook::TextbookPlayer;

/// Something that chooses moves.
pub trait Player<G: Game>: Send {
    fn name(&self) -> &str;

    fn plays_chess960(&self) -> bool {
        true
    }

    /// A match tells each game's index first, so that a player can make the same random choices in it on any thread.
    fn number_next_game(&mut self, _index: u32) {}

    /// Forgets the last game, and recovers from any failure in it.
    fn new_game(&mut self, start: &G) -> Result<(), Failure>;

    /// Chooses a move in a position that has one. Blocks until then, and answers at once with its best so far when
    /// another thread stops `signals`.
    fn think(
        &mut self,
        turn: &Turn<G>,
        signals: &Signals,
        progress: &mut dyn FnMut(&Thought),
    ) -> Result<Reply, Failure>;
}

/// What a player is told when it is to move.
#[derive(Clone, Debug)]
pub struct Turn<G> {
    pub history: History<G>,
    pub clock: Option<Clock>,
    pub opponent_clock: Option<Clock>,
    /// How far the clock may be overstepped without losing.
    pub margin: Duration,
}

impl<G> Turn<G> {
    pub fn untimed(history: History<G>) -> Self {
        Self { history, clock: None, opponent_clock: None, margin: Duration::ZERO }
    }
}

/// What a player has said of its search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    /// For the side to move.
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// The expected line, as far as it is legal.
    pub pv: Vec<Move>,
}

impl Thought {
    /// The score as one number, with a mate beyond all others.
    pub(crate) fn centipawns(&self) -> Option<i32> {
        Some(match self.score? {
            Score::Cp(cp) => cp,
            Score::Mate(1..) => i32::MAX,
            Score::Mate(_) => -i32::MAX,
        })
    }
}

/// A chosen move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub mv: Move,
    pub thought: Thought,
}

/// Why a player gave no move. Each of these ends its game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("the engine resigned")]
    Resigned,
    /// It has no move to give after fifty moves without a capture, where the rules that it follows draw the game.
    #[error("the engine claims a draw by the move limit")]
    ClaimedDraw,
    #[error("the engine crashed ({0})")]
    Crashed(String),
    #[error("the engine stalled ({0})")]
    Stalled(String),
    #[error("the engine played an illegal move ({0})")]
    IllegalMove(String),
    /// Only an [`Adviser`](crate::Adviser) fails so.
    #[error("the engine gave {0}")]
    BadAnalysis(String),
}

impl Failure {
    /// Whether the program went wrong, as opposed to ending the game as a player may.
    pub fn is_fault(&self) -> bool {
        !matches!(self, Self::Resigned | Self::ClaimedDraw)
    }
}

/// Why a player could not be started.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Engine(#[from] SetupError),
    #[error(transparent)]
    Evaluation(#[from] ChoiceError),
    #[error("cannot start {}: {error}", program.display())]
    Spawn { program: PathBuf, error: io::Error },
    #[error("{} {problem}", program.display())]
    Unusable { program: PathBuf, problem: String },
    #[error("outside engines and scripts cannot run in a browser")]
    NoProcesses,
    #[error("{0} does not play Chess960")]
    NoChess960(String),
    #[error(
        "{0} is a textbook algorithm or a script, which gives no lines to analyse or review with; choose an engine"
    )]
    NoAdviser(String),
    /// A script that does not load, by a fault of its own.
    #[error("{0}")]
    BrokenScript(String),
    #[error(
        "a script needs Python with the riverrook package: run `pip install .` in Riverrook's source folder, or name \
         a Python that has it in RIVERROOK_PYTHON ({0})"
    )]
    NoPython(String),
    #[error("a tournament needs two players or more")]
    TooFewPlayers,
    #[error("that is more games than can be counted")]
    TooManyGames,
    /// What went wrong in each game.
    #[error("{}", .0.join("; "))]
    NoGame(Vec<String>),
}

impl PlayerSpec {
    /// Starts a player, and waits until it is ready. An outside engine ends when its player is dropped.
    pub fn start<G: EngineGame>(&self) -> Result<Box<dyn Player<G>>, StartError> {
        Ok(match &self.kind {
            PlayerKind::Engine(engine) => Box::new(BuiltInEngine::start(self, engine)?),
            PlayerKind::Algorithm(algorithm) => Box::new(TextbookPlayer::start(self, algorithm)?),
            PlayerKind::Command(_) | PlayerKind::Script(_) if !HAS_PROCESSES => return Err(StartError::NoProcesses),
            PlayerKind::Command(command) => Box::new(OutsideEngine::start::<G>(self, command)?),
            PlayerKind::Script(script) => Box::new(ScriptPlayer::start::<G>(self, script)?),
        })
    }

    /// Starts a player for one game from `start`.
    pub fn start_for<G: EngineGame>(&self, start: &G) -> Result<Box<dyn Player<G>>, StartError> {
        let player = self.start()?;
        player.check_variant(start)?;
        Ok(player)
    }
}

impl<G: Game> dyn Player<G> + '_ {
    /// Refuses a player that would misread the castling rights of `start`.
    pub fn check_variant(&self, start: &G) -> Result<(), StartError> {
        if start.is_chess960() && !self.plays_chess960() {
            return Err(StartError::NoChess960(self.name().to_owned()));
        }
        Ok(())
    }
}
