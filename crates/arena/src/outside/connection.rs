//! A running engine, set up for a game and its dialect known.

use std::time::Duration;

use riverrook_engine::Score;
use riverrook_rules::Game;
use web_time::Instant;

use super::dialect::Dialect;
use super::handshake::{Declarations, greet, greet_in_either};
use super::process::{Process, Silence};
use crate::player::{Failure, StartError};
use crate::spec::{CommandSpec, Protocol};

/// How long an engine may take over anything but a move.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) struct Connection {
    pub process: Process,
    pub declarations: Declarations,
    pub dialect: Dialect,
    pub patience: Duration,
    /// Whether the last search was sent `stop`.
    pub was_stopped: bool,
    chess960: bool,
}

impl Connection {
    /// Starts the engine and sets its options.
    pub fn open<G: Game>(spec: &CommandSpec) -> Result<Self, StartError> {
        let patience = spec.timeout.unwrap_or(PATIENCE);
        let (process, declarations) = match spec.protocol {
            Some(protocol) => greet(spec, protocol, patience)?,
            None => greet_in_either(spec, patience)?,
        };
        let protocol = declarations.protocol;
        let declares = |name| declarations.option(name).is_some();
        // Fairy-Stockfish 11, known by its option `Protocol`, counts milliseconds under UCCI without saying so.
        let whole_seconds = protocol == Protocol::Ucci && !declares("usemillisec") && !declares("Protocol");
        // Its later versions give their centipawns as bare numbers.
        let is_fairy = declarations.name.as_ref().is_some_and(|name| name.starts_with("Fairy-Stockfish"));
        let bare_score =
            if protocol == Protocol::Ucci && !is_fairy { riverrook_engine::ucci::score } else { Score::Cp };
        let first_rank = spec.first_rank.map_or(0, usize::from);
        let dialect = Dialect { protocol, first_rank, whole_seconds, bare_score };

        if let Some(variant) = declarations.option("UCI_Variant") {
            if !variant.offers(G::KIND.name()) {
                return Err(unusable(spec, &format!("does not play {}", G::KIND)));
            }
            process.send(&dialect.set_option(&variant.name, G::KIND.name()));
        }
        if protocol == Protocol::Ucci && declares("usemillisec") {
            process.send(&dialect.set_option("usemillisec", "true"));
        }
        for (name, value) in &spec.options {
            let option = declarations.check(name, value).map_err(|problem| unusable(spec, &problem))?;
            process.send(&dialect.set_option(&option.name, value));
        }
        let mut connection = Self { process, declarations, dialect, patience, was_stopped: false, chess960: false };
        connection.wait_until_ready().map_err(|silence| StartError::silent(spec, "isready", silence, patience))?;
        Ok(connection)
    }

    pub fn new_game(&mut self, chess960: bool) -> Result<(), Failure> {
        if std::mem::replace(&mut self.chess960, chess960) != chess960 {
            self.process.send(&self.dialect.set_option("UCI_Chess960", &chess960.to_string()));
        }
        self.process.send(match self.dialect.protocol {
            Protocol::Uci => "ucinewgame",
            Protocol::Ucci => "setoption newgame",
        });
        self.was_stopped = false;
        self.wait_until_ready().map_err(|silence| self.not_ready(silence, "a new game"))
    }

    pub fn not_ready(&self, silence: Silence, task: &str) -> Failure {
        match silence {
            Silence::Timeout => Failure::Stalled(format!("not ready for {task} within {:?}", self.patience)),
            Silence::Ended(how) => Failure::Crashed(how),
        }
    }

    pub fn wait_until_ready(&mut self) -> Result<(), Silence> {
        self.process.send("isready");
        self.process.expect("readyok", Instant::now() + self.patience)
    }
}

pub(super) fn unusable(spec: &CommandSpec, problem: &str) -> StartError {
    StartError::Unusable { program: spec.program.clone(), problem: problem.to_owned() }
}
