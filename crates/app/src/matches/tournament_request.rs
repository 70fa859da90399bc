//! The tournament of the page's lab, which reports its standings and its games as they end.

use std::mem;
use std::ops::ControlFlow;
use std::time::Duration;

use riverrook_arena::{Fingerprint, FinishedGame, MatchSettings, Pairings, PlayerKind, Schedule, Standings, Table};
use riverrook_engine::{DEFAULT_HASH_MIB, EngineGame};
use riverrook_records::{GameResult, NodeId, Notes};
use riverrook_rules::{Color, Game, with_game};

use super::Entrant;
use super::openings::playable;
use super::request::{check_games, openings_after, spec_of};
use crate::api::{Failure, PositionSpec, ServerMessage, Tell};
use crate::player::Player;
use crate::{App, Task, engines};

/// The client keeps them all.
const MOST_GAMES_IN_ALL: u32 = 3000;
/// Quick games are reported together, until they have taken this long or have this much text.
const BATCH_TIME: Duration = Duration::from_millis(250);
const BATCH_BYTES: usize = 16 << 10;

wire! {
    /// Each pair plays the same openings, of a few random moves after `position`, with both colours. The games are not
    /// stored.
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct TournamentRequest {
        /// Any number. It comes back in each answer.
        pub id: u32,
        pub position: PositionSpec,
        /// From two to the server's `max_players`, of which none is `human`.
        pub players: Vec<Player>,
        /// The default is `round-robin`.
        pub pairings: Option<Pairings>,
        /// For each pair, from 1 to 1000. There may be 3000 in all.
        pub games: u32,
        pub seed: Option<u64>,
    }

    /// Sent at the start, after each game or run of quick games, and at the end.
    pub struct TournamentUpdate {
        /// The `id` of the request.
        pub id: u32,
        /// The request's, or the one that was drawn.
        pub seed: u64,
        pub standings: Standings,
        /// The games that have ended since the last message.
        pub finished: Vec<TournamentGame>,
        /// This is the last message. Games are missing if the server's time limit has ended the tournament.
        pub done: bool,
    }

    pub struct TournamentGame {
        /// From 1, as in the `Round` tag.
        pub round: u32,
        /// White's place among the request's `players`, from 0.
        pub white: usize,
        pub black: usize,
        pub result: GameResult,
        /// A `Reason` that the rules give, `resignation`, or the cause of a forfeit.
        pub cause: String,
        /// Without the moves' scores and times.
        pub pgn: String,
    }
}

impl TournamentRequest {
    /// Each game is told once, so `tell` must not drop a message.
    pub fn task(self, app: &App, tell: impl Tell) -> Result<Task<ServerMessage>, Failure> {
        let (count, most) = (self.players.len(), app.limits.tournament.players);
        if !(2..=most).contains(&count) {
            return Err(Failure::bad_request(format!("a tournament here has from 2 to {most} players")));
        }
        check_games(self.games)?;
        let schedule = Schedule::new(count, self.pairings.unwrap_or_default(), self.games);
        if schedule.is_none_or(|schedule| schedule.total() > MOST_GAMES_IN_ALL) {
            return Err(Failure::bad_request(format!("a tournament is limited to {MOST_GAMES_IN_ALL} games in all")));
        }
        with_game!(self.position.kind(), G => self.of_game::<G>(app, tell))
    }

    fn of_game<G: EngineGame>(self, app: &App, tell: impl Tell) -> Result<Task<ServerMessage>, Failure> {
        let root = playable(self.position.history::<G>(G::DEFAULT_NOTATION, &app.limits)?)?;
        let (limits, mut specs) = (app.limits.tournament, Vec::new());
        let hash_share = limits.hash_mib / self.players.len();
        for (number, player) in (1..).zip(&self.players) {
            let mut spec = spec_of(player, app, root.start()).map_err(|it| it.at(format_args!("player {number}")))?;
            if let PlayerKind::Engine(engine) = &mut spec.kind
                && hash_share < DEFAULT_HASH_MIB
            {
                engine.hash_mib.get_or_insert(hash_share);
            }
            specs.push(spec);
        }
        let Self { id, games, pairings, .. } = self;
        let seed = self.seed.unwrap_or_else(super::fresh_seed);
        Ok(Task::new(root, app.limits.analysis_time, move |root, desk| {
            if specs.iter().any(|spec| matches!(spec.kind, PlayerKind::Engine(_))) {
                engines::require_network(G::KIND)?;
            }
            let (openings, entrants) = (openings_after(root, seed)?, specs.into_iter().map(Entrant::from));
            let settings = MatchSettings { games, ..MatchSettings::default() };
            let started = super::start_tournament(entrants, pairings.unwrap_or_default(), settings, &openings, seed)
                .map_err(engines::failed)?;
            let mut reporter = Reporter::new(id, seed, started.table());
            tell(reporter.message(false));
            let flow = started.run(started.games(openings.series), desk.signals, |mut finished| {
                if let Some(detail) = finished.ending.detail.take_if(|_| !limits.tells_faults) {
                    tracing::info!("{}: {detail}", finished.names.join(" against "));
                }
                match reporter.add(&finished) {
                    Ok(()) if reporter.is_due() => tell(reporter.message(false)),
                    Ok(()) => {}
                    Err(failure) => return ControlFlow::Break(failure),
                }
                ControlFlow::Continue(())
            });
            flow.break_value().map_or_else(|| Ok(reporter.message(true)), Err)
        }))
    }
}

/// Gathers games, which are played one after another, into messages.
struct Reporter {
    id: u32,
    seed: u64,
    table: Table,
    untold: Vec<TournamentGame>,
    untold_time: Duration,
    /// How long each player thought in its last game.
    paces: Vec<Duration>,
}

impl Reporter {
    fn new(id: u32, seed: u64, table: Table) -> Self {
        let paces = vec![BATCH_TIME; table.names.len()];
        Self { id, seed, table, untold: Vec::new(), untold_time: Duration::ZERO, paces }
    }

    fn add<G: Game>(&mut self, finished: &FinishedGame<G>) -> Result<(), Failure> {
        let FinishedGame { index, game, ending, .. } = finished;
        let seats @ [white, black] = self.table.schedule.fixture(*index).seats;
        for (color, place) in Color::ALL.into_iter().zip(seats) {
            self.paces[place] = game.thinking_time(color);
            self.untold_time += self.paces[place];
        }
        self.table.add(*index, ending, Some(Fingerprint::of(game)));

        let mut record = finished.record()?;
        let line = Vec::from_iter(record.main_line());
        for &node in &line {
            *record.notes_mut(node) = Notes::default();
        }
        record.notes_mut(line.last().copied().unwrap_or(NodeId::ROOT)).comment = ending.describe(G::KIND);
        let (cause, pgn) = (ending.cause.code().into(), record.to_pgn(G::DEFAULT_NOTATION));
        self.untold.push(TournamentGame { round: index + 1, white, black, result: record.result, cause, pgn });
        Ok(())
    }

    /// No result waits behind a game that is likely to be slow.
    fn is_due(&self) -> bool {
        let (schedule, next) = (&self.table.schedule, self.table.games());
        let time_after_next =
            || schedule.fixture(next).seats.iter().fold(self.untold_time, |sum, &it| sum + self.paces[it]);
        let bytes: usize = self.untold.iter().map(|game| game.pgn.len()).sum();
        next < schedule.total() && (bytes >= BATCH_BYTES || time_after_next() >= BATCH_TIME)
    }

    fn message(&mut self, done: bool) -> ServerMessage {
        self.untold_time = Duration::ZERO;
        let (standings, finished) = (self.table.standings(), mem::take(&mut self.untold));
        ServerMessage::Tournament(TournamentUpdate { id: self.id, seed: self.seed, standings, finished, done })
    }
}
