//! An outside UCI or UCCI engine as a player.
//!
//! Nothing that the engine does can hang or end this program. After a failure its process is killed, and the next
//! game gets a new one.

mod connection;
mod dialect;
mod handshake;
mod output;
mod process;

use std::time::{Duration, Instant};

use riverrook_engine::Signals;
use riverrook_rules::notation::coordinate;
use riverrook_rules::{Game, Move};

use crate::player::{Failure, Player, Reply, StartError, Thought, Turn};
use crate::spec::{CommandSpec, Effort, PlayerSpec};
use connection::Connection;
use output::{Info, Output};
use process::{Silence, excerpt};

/// How long a move may take when only depth or nodes limit it.
const UNTIMED_MOVE: Duration = Duration::from_secs(60);
/// How far past `movetime` a move may come.
const MOVETIME_SLACK: Duration = Duration::from_secs(3);
/// How long an engine may take to obey `stop`.
const STOP_GRACE: Duration = Duration::from_secs(1);
/// How often a wait looks at the stop signal.
const POLL: Duration = Duration::from_millis(20);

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
        let connection = Connection::open::<G>(&mut spec)?;
        let file_name = || spec.program.file_name().unwrap_or_default().display().to_string();
        Ok(Self {
            name: player.name_from(&connection.declarations.name.clone().unwrap_or_else(file_name)),
            effort: player.effort,
            plays_chess960: connection.declarations.option("UCI_Chess960").is_some(),
            connection: Some(connection),
            spec,
        })
    }

    fn disconnect(&mut self) {
        if let Some(mut connection) = self.connection.take() {
            connection.process.kill();
        }
    }

    fn reconnect<G: Game>(&mut self, start: &G) -> Result<&mut Connection, Failure> {
        self.disconnect();
        let mut connection =
            Connection::open::<G>(&mut self.spec).map_err(|error| Failure::Crashed(error.to_string()))?;
        connection.new_game(start.is_chess960()).map_err(|silence| match silence {
            Silence::Timeout => Failure::Stalled(format!("not ready for a new game within {:?}", connection.patience)),
            Silence::Ended(how) => Failure::Crashed(how),
        })?;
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
        let (effort, allowance) = (self.effort, self.allowance(turn));
        let connection = match &mut self.connection {
            Some(connection) => connection,
            None => self.reconnect(turn.history.start())?,
        };
        connection.process.send(&connection.dialect.position(&turn.history));
        connection.process.send(&connection.dialect.go(turn, effort));
        let reply = await_move(connection, turn, allowance, signals, progress);
        if reply.as_ref().is_err_and(|failure| *failure != Failure::Resigned) {
            self.disconnect();
        }
        reply
    }
}

fn await_move<G: Game>(
    connection: &mut Connection,
    turn: &Turn<G>,
    allowance: Option<Duration>,
    signals: &Signals,
    progress: &mut dyn FnMut(&Thought),
) -> Result<Reply, Failure> {
    let (position, first_rank) = (turn.history.position(), connection.dialect.first_rank);
    let started = Instant::now();
    let mut stopped_at: Option<Instant> = None;
    let mut thought = Thought::default();
    loop {
        let overdue = allowance.filter(|&allowance| started.elapsed() > allowance);
        match (stopped_at, overdue) {
            (None, Some(allowance)) if turn.clock.is_none() => {
                return Err(Failure::Stalled(format!("no move within {allowance:?}; timeout=SECONDS allows more")));
            }
            // Past its flag the game is lost either way, but only an engine that ignores `stop` has stalled.
            (None, _) if overdue.is_some() || signals.is_stopped() => {
                connection.process.send("stop");
                stopped_at = Some(Instant::now());
            }
            (Some(stopped_at), _) if stopped_at.elapsed() > STOP_GRACE => {
                return Err(Failure::Stalled("no move, even when told to stop".to_owned()));
            }
            _ => {}
        }
        let line = match connection.process.receive(Instant::now() + POLL) {
            Ok(line) => line,
            Err(Silence::Timeout) => continue,
            Err(Silence::Ended(how)) => return Err(Failure::Crashed(how)),
        };
        match Output::parse(&line) {
            Some(Output::Info(info)) => {
                thought.nodes = info.nodes.or(thought.nodes);
                if info.score.is_some() {
                    thought.update(&info, position, first_rank);
                    progress(&thought);
                } else if thought.score.is_none() {
                    thought.depth = info.depth.or(thought.depth);
                }
            }
            Some(Output::BestMove(text)) => {
                let mv = coordinate::read(position, &text.to_ascii_lowercase(), first_rank);
                let illegal = || Failure::IllegalMove(if text.is_empty() { "no move".into() } else { excerpt(text) });
                return mv.map(|mv| Reply { mv, thought }).ok_or_else(illegal);
            }
            Some(Output::Resign) => return Err(Failure::Resigned),
            None => {}
        }
    }
}

impl Thought {
    fn update<G: Game>(&mut self, info: &Info<'_>, position: &G, first_rank: usize) {
        let mut position = position.clone();
        let follow = |text: &&str| -> Option<Move> {
            coordinate::read(&position, text, first_rank).inspect(|&mv| _ = position.play_unchecked(mv))
        };
        self.pv = info.pv.iter().map_while(follow).collect();
        self.score = info.score;
        self.depth = info.depth.or(self.depth);
    }
}
