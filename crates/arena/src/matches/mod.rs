//! A match: pairs of games from the same opening, several at a time.

mod evidence;
mod standing;
mod summary;

use std::convert::Infallible;
use std::iter;
use std::ops::ControlFlow;
use std::time::Duration;

use riverrook_engine::{EngineGame, Signals, share_out};
use riverrook_records::{Limit, Record};
use riverrook_rules::{Color, Game, History};

use crate::adjudication::Adjudication;
use crate::clock::TimeControl;
use crate::ending::Ending;
use crate::game::LiveGame;
use crate::player::{Player, StartError};
use crate::spec::PlayerSpec;
use crate::stats::Sprt;
pub use evidence::Fingerprint;
use standing::first_players_color;
pub use standing::{CauseCounts, Contestant, Standing};

/// The terms of a match. Each player brings its own time control or other limits.
#[derive(Clone, Copy, Debug)]
pub struct MatchSettings {
    /// The most games to play. If it is odd, the last opening is played once.
    pub games: u32,
    /// How many games are played at a time.
    pub concurrency: usize,
    /// How far a clock may be overstepped.
    pub margin: Duration,
    pub adjudication: Adjudication,
    /// Ends the match as soon as it has a verdict, or the games only repeat.
    pub sprt: Option<Sprt>,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self { games: 100, concurrency: 1, margin: Duration::ZERO, adjudication: Adjudication::default(), sprt: None }
    }
}

impl MatchSettings {
    /// The usual length of a random opening.
    pub const RANDOM_PLIES: u16 = 8;

    /// The usual settings, with room for a sequential test to reach its verdict.
    pub fn with_sprt(sprt: Option<Sprt>) -> Self {
        match sprt {
            Some(_) => Self { games: 100_000, sprt, ..Self::default() },
            None => Self::default(),
        }
    }

    pub fn is_over(&self, standing: &Standing) -> bool {
        standing.tally.games() >= self.games || standing.is_test_over()
    }
}

/// A game of a match, played to its end.
#[derive(Clone, Debug)]
pub struct FinishedGame<G> {
    /// From 0, in the order of starting.
    pub index: u32,
    /// White's and Black's.
    pub names: [String; 2],
    pub game: LiveGame<G>,
    pub ending: Ending,
}

impl<G: Game> FinishedGame<G> {
    pub fn record(&self) -> Result<Record<G>, Limit> {
        let mut record = self.game.record("Riverrook match", self.names.each_ref().map(String::as_str))?;
        record.tags.set("Round", (self.index + 1).to_string());
        Ok(record)
    }
}

/// Two players, started and ready to play.
#[derive(derive_more::Debug)]
#[debug("Match({terms:?})")]
pub struct Match<G: EngineGame> {
    terms: Terms,
    first_index: u32,
    /// A copy of both players for each game in progress.
    tables: Vec<[Box<dyn Player<G>>; 2]>,
}

/// What all tables share. Pairs of things are in the players' order.
#[derive(Debug)]
struct Terms {
    settings: MatchSettings,
    names: [String; 2],
    controls: [Option<TimeControl>; 2],
}

impl<G: EngineGame> Match<G> {
    /// Starts every player that the match needs, so that a mistake in naming one shows before any game.
    pub fn start(players: &[PlayerSpec; 2], settings: MatchSettings) -> Result<Self, StartError> {
        let controls = players.each_ref().map(|player| player.time_control);
        Self::start_with(|| Ok([players[0].start()?, players[1].start()?]), controls, settings)
    }

    /// The same for players that no [`PlayerSpec`] names. `start` gives a new copy of both.
    pub fn start_with(
        start: impl FnMut() -> Result<[Box<dyn Player<G>>; 2], StartError>,
        controls: [Option<TimeControl>; 2],
        settings: MatchSettings,
    ) -> Result<Self, StartError> {
        let count = settings.concurrency.min(settings.games as usize).max(1);
        let tables = iter::repeat_with(start).take(count).collect::<Result<Vec<_>, _>>()?;
        let mut names = tables[0].each_ref().map(|player| player.name().to_owned());
        if names[0] == names[1] {
            names = [1, 2].map(|number| format!("{} #{number}", names[0]));
        }
        Ok(Self { terms: Terms { settings, names, controls }, first_index: 0, tables })
    }

    /// Makes this the part of a longer match that starts with the pair of this number, from 0.
    pub fn starting_at_pair(self, pair: u32) -> Self {
        Self { first_index: 2 * pair, ..self }
    }

    pub fn players(&self) -> [&dyn Player<G>; 2] {
        self.tables[0].each_ref().map(Box::as_ref)
    }

    /// Plays each opening with both colours, and reports each game as it ends, on the calling thread.
    ///
    /// Stopping `signals`, or a failing report, abandons the games in progress and keeps the others. The match stops
    /// `signals` itself when it is over.
    pub fn run<E>(
        self,
        openings: impl Iterator<Item = History<G>> + Send,
        signals: &Signals,
        mut report: impl FnMut(&FinishedGame<G>, &Standing) -> Result<(), E>,
    ) -> (Standing, Result<(), E>) {
        let terms = &self.terms;
        let indices = (self.first_index..).take(terms.settings.games as usize);
        let schedule = indices.zip(openings.flat_map(|opening| iter::repeat_n(opening, 2)));
        let mut standing = Standing::new(terms.names.clone(), terms.settings.sprt);
        let mut reported = Ok(());
        let play = |table: &mut _, (index, opening)| terms.play(table, index, opening, signals);
        let _ = share_out(self.tables, schedule, play, |finished| {
            standing.add(finished.index, &finished.ending, Some(Fingerprint::of(&finished.game)));
            reported = report(&finished, &standing);
            if reported.is_err() || standing.is_test_over() {
                signals.stop();
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        signals.stop();
        (standing, reported)
    }
}

impl Terms {
    /// Plays one game, unless `signals` stops it.
    fn play<G: EngineGame>(
        &self,
        [first, second]: &mut [Box<dyn Player<G>>; 2],
        index: u32,
        opening: History<G>,
        signals: &Signals,
    ) -> Option<FinishedGame<G>> {
        if signals.is_stopped() {
            return None;
        }
        first.number_next_game(index);
        second.number_next_game(index);
        let color = first_players_color(index);
        let mut game = LiveGame::new(opening, seat(self.controls, color)).with_margin(self.settings.margin);
        let players = seat::<&mut dyn Player<G>>([first.as_mut(), second.as_mut()], color);
        let Ok(()) = game.play_out::<Infallible>(players, self.settings.adjudication, signals, |_| Ok(()));
        let ending = game.ending()?.clone();
        Some(FinishedGame { index, names: seat(self.names.clone(), color), game, ending })
    }
}

/// From the players' order to White's and Black's.
fn seat<T>(mut pair: [T; 2], first_players_color: Color) -> [T; 2] {
    pair.rotate_left(first_players_color.index());
    pair
}
