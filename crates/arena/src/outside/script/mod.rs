//! A Python file as a player. The package's `riverrook._script` hosts it as an outside engine.

mod prints;
mod python;

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use prints::Prints;
pub use python::{PYTHON_VARIABLE, set_embedding_python};
use riverrook_engine::{Score, Signals};
use riverrook_rules::Game;
use riverrook_rules::zobrist::mix;
use web_time::Instant;

use super::connection::Connection;
use super::output::Output;
use super::process::Silence;
use super::search::Request;
use crate::player::{Failure, Player, Reply, StartError, Thought, Turn};
use crate::spec::{Effort, PlayerSpec, ScriptSpec};

/// How long a script may take to load, and over a move that no clock bounds.
const TIMEOUT: Duration = Duration::from_secs(10);
/// How long a script that is stuck gets to say where.
const LAST_WORD: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(crate) struct ScriptPlayer {
    name: String,
    spec: ScriptSpec,
    effort: Effort,
    timeout: Duration,
    seed: u64,
    games_begun: u64,
    prints: Arc<Prints>,
    /// `None` after a failure. It is dropped and never killed, so that the host's guard can end the script's children.
    connection: Option<Connection>,
}

impl ScriptPlayer {
    pub fn start<G: Game>(player: &PlayerSpec, spec: &ScriptSpec) -> Result<Self, StartError> {
        let program = spec.path.clone();
        if spec.path.is_dir() {
            let problem = "is a folder, which only a tournament takes: name one of its files".to_owned();
            return Err(StartError::Unusable { program, problem });
        }
        if spec.path.to_str().is_none() {
            let problem = "has a name that is not UTF-8: rename it".to_owned();
            return Err(StartError::Unusable { program, problem });
        }
        File::open(&spec.path).map_err(|error| StartError::Spawn { program, error })?;
        let name = player.display_name();
        let mut script = Self {
            prints: Prints::of(player.to_string(), &name, spec.prints),
            name,
            spec: spec.clone(),
            effort: player.effort,
            timeout: spec.timeout.unwrap_or(TIMEOUT),
            seed: player.seed.unwrap_or_else(|| fastrand::u64(..)),
            games_begun: 0,
            connection: None,
        };
        let host = script.host::<G>()?;
        script.connection = Some(script.load(host, false).map_err(StartError::BrokenScript)?);
        Ok(script)
    }

    fn host<G: Game>(&self) -> Result<Connection, StartError> {
        let (host, prints) = (python::start::<G>(&self.spec)?, Arc::clone(&self.prints));
        host.process.pass_on_errors(move |line| prints.show(line));
        Ok(host)
    }

    /// Has the file run anew, or says why it does not load.
    fn load(&self, mut host: Connection, chess960: bool) -> Result<Connection, String> {
        host.process.send(&format!("load {} {chess960}", mix(mix(self.seed) ^ self.games_begun)));
        let deadline = Instant::now() + self.timeout;
        loop {
            match host.process.receive(deadline) {
                Ok(line) if line == "loaded" => return Ok(host),
                Ok(line) => {
                    if let Some(Output::ScriptFault { text, .. }) = Output::parse(&line, Score::Cp) {
                        return Err(text);
                    }
                }
                Err(Silence::Ended(how)) => return Err(format!("{} ended while loading ({how})", self.file())),
                Err(Silence::Timeout) => {
                    let (place, timeout) = (self.whereabouts(&mut host), self.timeout);
                    return Err(format!("{place}: still loading after {timeout:?}; timeout=SECONDS allows more"));
                }
            }
        }
    }

    /// The script, ready for a game from `start`.
    fn prepare<G: Game>(&mut self, start: &G) -> Result<Connection, Failure> {
        // A host that has died between two games has spoilt neither, so it is replaced.
        let alive = self.connection.take().and_then(|mut host| host.wait_until_ready().is_ok().then_some(host));
        let host = alive.map_or_else(|| self.host::<G>(), Ok).map_err(|error| Failure::Crashed(error.to_string()))?;
        self.load(host, start.is_chess960()).map_err(Failure::Crashed)
    }

    /// The file and line that the script is running, or only its file if it cannot say.
    fn whereabouts(&self, host: &mut Connection) -> String {
        host.process.send("where");
        let deadline = Instant::now() + LAST_WORD;
        let mut lines = std::iter::from_fn(|| host.process.receive(deadline).ok());
        lines.find_map(|line| line.strip_prefix("at ").map(String::from)).unwrap_or_else(|| self.file())
    }

    fn file(&self) -> String {
        self.spec.path.file_name().unwrap_or_default().display().to_string()
    }
}

impl<G: Game> Player<G> for ScriptPlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn number_next_game(&mut self, index: u32) {
        self.games_begun = index.into();
    }

    fn new_game(&mut self, start: &G) -> Result<(), Failure> {
        self.games_begun += 1;
        self.connection = Some(self.prepare(start)?);
        Ok(())
    }

    fn think(
        &mut self,
        turn: &Turn<G>,
        signals: &Signals,
        progress: &mut dyn FnMut(&Thought),
    ) -> Result<Reply, Failure> {
        let mut host = self.connection.take().map_or_else(|| self.prepare(turn.history.start()), Ok)?;
        let allowance = match turn.clock {
            Some(clock) => clock.remaining() + turn.margin,
            None => self.effort.movetime.unwrap_or_default() + self.timeout,
        };
        // The lab's search gets its share of the clock, as it does in a textbook player.
        let movetime = self.effort.movetime.into_iter().chain(turn.clock.map(|clock| clock.share())).min();
        let request = Request { turn, effort: Effort { movetime, ..self.effort }, allowance: Some(allowance) };
        match host.search(request, signals, progress) {
            Ok(reply) => {
                self.connection = Some(host);
                Ok(reply)
            }
            Err(Failure::Stalled(how)) => {
                let is_flagged = turn.clock.is_some() && !signals.is_stopped();
                let how = if is_flagged { "still thinking after its time ran out" } else { &how };
                Err(Failure::Stalled(format!("{}: {how}", self.whereabouts(&mut host))))
            }
            Err(failure) => Err(failure),
        }
    }
}
