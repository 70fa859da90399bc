//! A running engine, set up for a game and its dialect known.

use std::time::{Duration, Instant};

use riverrook_rules::{Game, GameKind};

use super::dialect::Dialect;
use super::handshake::{Declarations, greet, greet_in_either};
use super::output::Output;
use super::process::{Process, Silence};
use crate::player::StartError;
use crate::spec::{CommandSpec, Protocol};

/// How long an engine may take over anything but a move.
const PATIENCE: Duration = Duration::from_secs(10);

/// Red's only move is to take the chariot in the corner, so the answer shows how an engine numbers the ranks.
const RANK_PROBE: &str = "position fen 3k5/9/9/9/8R/9/9/9/r8/4K3r w - - 0 1";
const RANK_PROBE_ANSWERS: [&str; 2] = ["i5i0", "i6i1"];

#[derive(Debug)]
pub(super) struct Connection {
    pub process: Process,
    pub declarations: Declarations,
    pub dialect: Dialect,
    pub patience: Duration,
    chess960: bool,
}

impl Connection {
    /// Starts the engine. What `spec` leaves open is detected and written to it, so that a restart is quick.
    pub fn open<G: Game>(spec: &mut CommandSpec) -> Result<Self, StartError> {
        if G::KIND == GameKind::Chess {
            if spec.protocol == Some(Protocol::Ucci) || spec.first_rank == Some(0) {
                return Err(unusable(spec, "is to play chess, but protocol=ucci and ranks=0 are for xiangqi"));
            }
            (spec.protocol, spec.first_rank) = (Some(Protocol::Uci), Some(1));
        }
        let mut connection = Self::configure::<G>(spec)?;
        spec.protocol = Some(connection.dialect.protocol);
        if spec.first_rank.is_some() {
            return Ok(connection);
        }
        let detected = connection.probe_first_rank();
        let declares = |name| connection.declarations.option(name).is_some();
        if detected.is_none() && declares("UCI_Chess960") && !declares("UCI_Variant") {
            return Err(unusable(spec, "is a chess engine, and does not play xiangqi"));
        }
        // Without an answer, go by custom: only engines of many variants count from 1, and only under UCI.
        let customary = u8::from(spec.protocol == Some(Protocol::Uci) && declares("UCI_Variant"));
        spec.first_rank = Some(detected.unwrap_or(customary));
        match detected {
            Some(first_rank) => {
                connection.dialect.first_rank = first_rank.into();
                Ok(connection)
            }
            None => {
                connection.process.kill();
                Self::configure::<G>(spec)
            }
        }
    }

    fn configure<G: Game>(spec: &CommandSpec) -> Result<Self, StartError> {
        let patience = spec.timeout.unwrap_or(PATIENCE);
        let (process, declarations) = match spec.protocol {
            Some(protocol) => greet(spec, protocol, patience)?,
            None => greet_in_either(spec, patience)?,
        };
        let protocol = declarations.protocol;
        let declares = |name| declarations.option(name).is_some();
        // Fairy-Stockfish 11, known by its option `Protocol`, counts milliseconds under UCCI without saying so.
        let whole_seconds = protocol == Protocol::Ucci && !declares("usemillisec") && !declares("Protocol");
        let dialect = Dialect { protocol, first_rank: spec.first_rank.map_or(0, usize::from), whole_seconds };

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
        let mut connection = Self { process, declarations, dialect, patience, chess960: false };
        connection.wait_until_ready().map_err(|silence| StartError::silent(spec, "isready", silence, patience))?;
        Ok(connection)
    }

    fn probe_first_rank(&mut self) -> Option<u8> {
        const MOST_TIME: Duration = Duration::from_secs(3);
        self.process.send(RANK_PROBE);
        self.process.send("go depth 1");
        let deadline = Instant::now() + self.patience.min(MOST_TIME);
        loop {
            if let Some(Output::BestMove(text)) = Output::parse(&self.process.receive(deadline).ok()?) {
                return (0..2).find(|&first_rank| RANK_PROBE_ANSWERS[usize::from(first_rank)] == text);
            }
        }
    }

    pub fn new_game(&mut self, chess960: bool) -> Result<(), Silence> {
        if std::mem::replace(&mut self.chess960, chess960) != chess960 {
            self.process.send(&self.dialect.set_option("UCI_Chess960", &chess960.to_string()));
        }
        self.process.send(match self.dialect.protocol {
            Protocol::Uci => "ucinewgame",
            Protocol::Ucci => "setoption newgame",
        });
        self.wait_until_ready()
    }

    fn wait_until_ready(&mut self) -> Result<(), Silence> {
        self.process.send("isready");
        self.process.expect("readyok", Instant::now() + self.patience)
    }
}

fn unusable(spec: &CommandSpec, problem: &str) -> StartError {
    StartError::Unusable { program: spec.program.clone(), problem: problem.to_owned() }
}
