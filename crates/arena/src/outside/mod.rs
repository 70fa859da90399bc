//! An outside UCI or UCCI engine as a player.
//!
//! Nothing that the engine does can hang or end this program. After a failure its process is killed, and the next
//! game gets a new one.

mod analysis;
mod audition;
mod connection;
mod dialect;
mod handshake;
mod output;
mod process;
mod script;
mod search;

use std::time::Duration;

use riverrook_engine::Signals;
use riverrook_rules::Game;

use crate::player::{Failure, Player, Reply, StartError, Thought, Turn};
use crate::spec::{CommandSpec, Effort, PlayerSpec};
use audition::audition;
use connection::Connection;
pub(crate) use script::ScriptPlayer;
pub use script::{PYTHON_VARIABLE, set_embedding_python};
use search::Request;

/// How long a move may take when only depth or nodes limit it.
const UNTIMED_MOVE: Duration = Duration::from_secs(60);
/// How far past `movetime` a move may come.
const MOVETIME_SLACK: Duration = Duration::from_secs(3);

/// A browser starts no programs. Asking this first keeps the code that talks to them out of the site's download.
pub(crate) const HAS_PROCESSES: bool = !cfg!(target_family = "wasm");

#[derive(Debug)]
pub(crate) struct OutsideEngine {
    name: String,
    spec: CommandSpec,
    effort: Effort,
    plays_chess960: bool,
    /// `None` after a failure.
    connection: Option<Connection>,
}

impl OutsideEngine {
    pub fn start<G: Game>(player: &PlayerSpec, spec: &CommandSpec) -> Result<Self, StartError> {
        let mut spec = spec.clone();
        let connection = audition::<G>(player, &mut spec)?;
        Ok(Self {
            name: player.display_name_as(connection.declarations.name.as_deref()),
            effort: player.effort,
            plays_chess960: connection.declarations.option("UCI_Chess960").is_some(),
            connection: Some(connection),
            spec,
        })
    }

    /// What the engine calls itself.
    pub fn own_name(&self) -> Option<&str> {
        self.connection.as_ref()?.declarations.name.as_deref()
    }

    fn disconnect(&mut self) {
        if let Some(mut connection) = self.connection.take() {
            connection.process.kill();
        }
    }

    fn reconnect<G: Game>(&mut self, start: &G) -> Result<&mut Connection, Failure> {
        self.disconnect();
        let mut connection = Connection::open::<G>(&self.spec).map_err(|error| Failure::Crashed(error.to_string()))?;
        connection.new_game(start.is_chess960())?;
        Ok(self.connection.insert(connection))
    }

    /// How long the engine may think about this move.
    fn allowance<G>(&self, turn: &Turn<G>) -> Option<Duration> {
        match (turn.clock, self.effort) {
            (Some(clock), _) => Some(clock.remaining() + turn.margin),
            (None, Effort { movetime: Some(time), .. }) => Some(time + self.spec.timeout.unwrap_or(MOVETIME_SLACK)),
            (None, Effort { depth: None, nodes: None, .. }) => None,
            (None, _) => Some(self.spec.timeout.unwrap_or(UNTIMED_MOVE)),
        }
    }
}

impl<G: Game> Player<G> for OutsideEngine {
    fn name(&self) -> &str {
        &self.name
    }

    fn plays_chess960(&self) -> bool {
        self.plays_chess960
    }

    fn new_game(&mut self, start: &G) -> Result<(), Failure> {
        // An engine that failed between two games has spoilt neither, so it gets a second chance.
        match self.connection.as_mut().map(|connection| connection.new_game(start.is_chess960())) {
            Some(Ok(())) => Ok(()),
            _ => self.reconnect(start).map(drop),
        }
    }

    fn think(
        &mut self,
        turn: &Turn<G>,
        signals: &Signals,
        progress: &mut dyn FnMut(&Thought),
    ) -> Result<Reply, Failure> {
        let request = Request { turn, effort: self.effort, allowance: self.allowance(turn) };
        let connection = match &mut self.connection {
            Some(connection) => connection,
            None => self.reconnect(turn.history.start())?,
        };
        let reply = connection.search(request, signals, progress);
        if reply.as_ref().is_err_and(Failure::is_fault) {
            self.disconnect();
        }
        reply
    }
}
