//! Asking an engine for one move, and holding it to its limits.

use std::time::Duration;

use riverrook_engine::Signals;
use riverrook_rules::notation::coordinate;
use riverrook_rules::{Game, Move};
use web_time::Instant;

use super::connection::Connection;
use super::output::{Info, Output};
use super::process::{Silence, excerpt};
use crate::player::{Failure, Reply, Thought, Turn};
use crate::spec::{Effort, Protocol};

/// How long an engine may take to obey `stop`.
const STOP_GRACE: Duration = Duration::from_secs(1);
/// How often a wait looks at the stop signal.
const POLL: Duration = Duration::from_millis(20);
/// The Asian rules of xiangqi, and so ElephantEye, draw after fifty moves without a capture. Riverrook plays sixty.
const SHORTEST_MOVE_LIMIT: u16 = 100;

/// What an engine is asked for.
#[derive(Debug)]
pub(super) struct Request<'a, G> {
    pub turn: &'a Turn<G>,
    pub effort: Effort,
    /// After this long it has failed.
    pub allowance: Option<Duration>,
}

impl Connection {
    pub fn search<G: Game>(
        &mut self,
        request: Request<'_, G>,
        signals: &Signals,
        progress: &mut dyn FnMut(&Thought),
    ) -> Result<Reply, Failure> {
        let (position, first_rank) = (request.turn.history.position(), self.dialect.first_rank);
        let mut thought = Thought::default();
        let mv = self.converse(request, None, signals, &mut |info| {
            if info.rank > 0 {
                return;
            }
            thought.nodes = info.nodes.or(thought.nodes);
            if info.score.is_some() {
                thought.update(info, position, first_rank);
                progress(&thought);
            } else if thought.score.is_none() {
                thought.depth = info.depth.or(thought.depth);
            }
        })?;
        Ok(Reply { mv, thought })
    }

    /// Runs one search, with any [restriction](super::dialect::Dialect::restriction), and passes on what it says.
    pub fn converse<G: Game>(
        &mut self,
        Request { turn, effort, allowance }: Request<'_, G>,
        restriction: Option<String>,
        signals: &Signals,
        listen: &mut dyn FnMut(&Info<'_>),
    ) -> Result<Move, Failure> {
        if std::mem::take(&mut self.was_stopped) {
            // A `stop` that crossed the last move gets an answer of its own in UCCI, which is not this move.
            self.wait_until_ready().map_err(|silence| self.not_ready(silence, "its next move"))?;
        }
        self.process.send(&self.dialect.position(&turn.history));
        let go = self.dialect.go(turn, effort);
        self.process.send(&match (restriction, self.dialect.protocol) {
            (None, _) => go,
            (Some(moves), Protocol::Uci) => format!("{go} {moves}"),
            (Some(moves), Protocol::Ucci) => format!("{moves}\n{go}"),
        });

        let (position, first_rank) = (turn.history.position(), self.dialect.first_rank);
        let started = Instant::now();
        let cutoff = self.dialect.cutoff(turn, effort).map(|time| started + time);
        let mut must_answer_by: Option<Instant> = None;
        loop {
            let now = Instant::now();
            let overdue = allowance.filter(|&allowance| now > started + allowance);
            match (must_answer_by, overdue) {
                (None, Some(allowance)) if turn.clock.is_none() => {
                    return Err(Failure::Stalled(format!("no move within {allowance:?}; timeout=SECONDS allows more")));
                }
                // Past its flag the game is lost either way, but only an engine that ignores `stop` has stalled.
                (None, _) if overdue.is_some() || signals.is_stopped() => {
                    self.stop();
                    must_answer_by = Some(now + STOP_GRACE);
                }
                (Some(deadline), _) if now > deadline => {
                    return Err(Failure::Stalled("no move, even when told to stop".to_owned()));
                }
                _ if cutoff.is_some_and(|cutoff| now >= cutoff) => self.stop(),
                _ => {}
            }
            let wake = cutoff.filter(|&cutoff| now < cutoff).map_or(now + POLL, |cutoff| cutoff.min(now + POLL));
            let line = match self.process.receive(wake) {
                Ok(line) => line,
                Err(Silence::Timeout) => continue,
                Err(Silence::Ended(how)) => return Err(Failure::Crashed(how)),
            };
            match Output::parse(&line, self.dialect.bare_score) {
                Some(Output::Info(info)) => {
                    if info.exceeds(effort) {
                        self.stop();
                    }
                    listen(&info);
                }
                Some(Output::BestMove(text)) => {
                    let mv = coordinate::read(position, &text.to_ascii_lowercase(), first_rank);
                    return mv.ok_or_else(|| Failure::IllegalMove(excerpt(text)));
                }
                Some(Output::NoMove) if position.quiet_plies() >= SHORTEST_MOVE_LIMIT => {
                    return Err(Failure::ClaimedDraw);
                }
                Some(Output::NoMove) => return Err(Failure::IllegalMove("no move".to_owned())),
                Some(Output::Resign) => return Err(Failure::Resigned),
                Some(Output::ScriptFault { is_illegal_move: true, text }) => return Err(Failure::IllegalMove(text)),
                Some(Output::ScriptFault { text, .. }) => return Err(Failure::Crashed(text)),
                None => {}
            }
        }
    }

    fn stop(&mut self) {
        if !std::mem::replace(&mut self.was_stopped, true) {
            self.process.send("stop");
        }
    }
}

impl Info<'_> {
    /// Whether the engine has gone past a limit, as one does that does not know it: Toga ignores `nodes`.
    fn exceeds(&self, effort: Effort) -> bool {
        self.depth.zip(effort.depth).is_some_and(|(reached, most)| reached > most)
            || self.nodes.zip(effort.nodes).is_some_and(|(reached, most)| reached > most)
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
