//! A tournament: pairs of games from the same opening, several at a time.

mod bench;
mod schedule;
mod table;

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::ControlFlow;

use bench::Bench;
pub use bench::Entrant;
use riverrook_engine::{EngineGame, Signals, share_out};
use riverrook_records::{Limit, Record};
use riverrook_rules::{Game, History};
pub(crate) use schedule::first_players_color;
pub use schedule::{Fixture, Pairings, Schedule};
pub use table::{Fault, Meeting, Placing, Standings, Table};

use crate::ending::Ending;
use crate::game::LiveGame;
use crate::matches::MatchSettings;
use crate::player::StartError;

/// A game of a tournament or a match, played to its end.
#[derive(Clone, Debug)]
pub struct FinishedGame<G> {
    /// In the [`Schedule`].
    pub index: u32,
    /// White's and Black's.
    pub names: [String; 2],
    pub game: LiveGame<G>,
    pub ending: Ending,
    event: &'static str,
}

impl<G: Game> FinishedGame<G> {
    pub fn record(&self) -> Result<Record<G>, Limit> {
        let mut record = self.game.record(self.event, self.names.each_ref().map(String::as_str))?;
        record.tags.set("Round", (self.index + 1).to_string());
        Ok(record)
    }
}

/// Players that are started and ready to play.
#[derive(derive_more::Debug)]
#[debug("Tournament({names:?})")]
pub struct Tournament<G> {
    /// In the order of the line-up. No two are the same.
    pub names: Vec<String>,
    pub schedule: Schedule,
    /// Its `games` are for each pair.
    pub settings: MatchSettings,
    bench: Bench<G>,
}

impl<G: EngineGame> Tournament<G> {
    pub fn start(entrants: Vec<Entrant<G>>, pairings: Pairings, settings: MatchSettings) -> Result<Self, StartError> {
        let schedule = Schedule::new(entrants.len(), pairings, settings.games);
        let schedule =
            schedule.ok_or(if entrants.len() < 2 { StartError::TooFewPlayers } else { StartError::TooManyGames })?;
        let concurrency = settings.concurrency.min(schedule.total() as usize).max(1);
        let bench = Bench::start(entrants, concurrency)?;
        let names = distinct(bench.each(|player| player.name().to_owned()));
        Ok(Self { names, schedule, settings: MatchSettings { concurrency, ..settings }, bench })
    }

    /// Refuses a player that would misread the castling rights of `start`.
    pub fn check_variant(&self, start: &G) -> Result<(), StartError> {
        self.bench.each(|player| player.check_variant(start)).into_iter().collect()
    }

    /// The table before the first game.
    pub fn table(&self) -> Table {
        Table::new(self.names.clone(), self.schedule.clone(), self.settings.sprt)
    }

    /// The index and the opening of each game, for [`Self::run`].
    pub fn games<O>(&self, openings: O) -> impl Iterator<Item = (u32, History<G>)> + Send + use<G, O>
    where
        O: Iterator<Item = History<G>> + Send,
    {
        self.schedule.games(openings)
    }

    /// Plays these games, and reports each as it ends, on the calling thread.
    ///
    /// Stopping `signals`, or a report that breaks, abandons the games in progress. It stops `signals` itself at the end.
    pub fn run<B>(
        &self,
        games: impl Iterator<Item = (u32, History<G>)> + Send,
        signals: &Signals,
        mut report: impl FnMut(FinishedGame<G>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let play = |(): &mut (), (index, opening)| self.play(index, opening, signals);
        let flow = share_out(vec![(); self.settings.concurrency], games, play, |finished| {
            report(finished).map_break(|why| {
                signals.stop();
                why
            })
        });
        signals.stop();
        flow
    }

    /// Plays one game, unless `signals` stops it.
    fn play(&self, index: u32, opening: History<G>, signals: &Signals) -> Option<FinishedGame<G>> {
        if signals.is_stopped() {
            return None;
        }
        let seats = self.schedule.fixture(index).seats;
        let controls = seats.map(|place| self.bench.entrants[place].control);
        let mut game = LiveGame::new(opening, controls).with_margin(self.settings.margin);
        let Ok(()) = self.bench.lend(seats[0], |white| {
            self.bench.lend(seats[1], |black| {
                white.number_next_game(index);
                black.number_next_game(index);
                game.play_out::<Infallible>([white, black], self.settings.adjudication, signals, |_| Ok(()))
            })
        });
        let (ending, names) = (game.ending()?.clone(), seats.map(|place| self.names[place].clone()));
        let event = if self.names.len() == 2 { "Riverrook match" } else { "Riverrook tournament" };
        Some(FinishedGame { index, names, game, ending, event })
    }
}

/// Numbers the names that several have: `bot #1`, `bot #2`.
fn distinct(names: Vec<String>) -> Vec<String> {
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let numbered = |name: &String| {
        if names.iter().filter(|&other| other == name).count() == 1 {
            return name.clone();
        }
        (1..).map(|number| format!("{name} #{number}")).find(|it| taken.insert(it.clone())).expect("numbers do not end")
    };
    names.iter().map(numbered).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_players_keep_one_name() {
        assert_eq!(distinct(["a", "b", "a", "a #1"].map(String::from).into()), ["a #2", "b", "a #3", "a #1"]);
    }
}
