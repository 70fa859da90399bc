//! A game that the command line begins, for the page to go on with.

use anyhow::{Context, ensure};
use riverrook_arena::{PlayerSpec, TimeControl};
use riverrook_library::Owner;
use riverrook_rules::{Color, Game, History};

use super::OpenGame;
use crate::App;
use crate::player::Player;

#[derive(Debug)]
pub struct Invitation<G> {
    pub opening: History<G>,
    /// The engine and its side, or `None` for two people.
    pub computer: Option<(Color, PlayerSpec)>,
    /// For both sides.
    pub time_control: Option<TimeControl>,
}

impl<G: Game> Invitation<G> {
    /// The opponent, if no request could describe it.
    pub fn engine_to_register(&self) -> Option<PlayerSpec> {
        self.computer.clone().map(|(_, spec)| spec).filter(|spec| Player::from_spec(spec).is_none())
    }

    /// Starts the game for the user at home, and gives its id.
    pub fn create(self, app: &App) -> anyhow::Result<i64> {
        let Self { opening, computer, time_control } = self;
        ensure!(time_control.is_none_or(|time| time.moves.is_none()), "a clock with periods needs --terminal");
        let mut players = Color::ALL.map(|_| Player::Human { name: None });
        if let Some((color, spec)) = computer {
            let has_odds = spec.time_control.is_some_and(|own| Some(own) != time_control);
            ensure!(!has_odds, "in the browser both sides have the same clock: give --tc, or play with --terminal");
            let registered = || app.engines.names().next().map(Player::registered);
            players[color.index()] =
                Player::from_spec(&spec).or_else(registered).context("the opponent was not registered")?;
        }
        Ok(OpenGame::create(app, &Owner::home(), opening, players, time_control)?.id())
    }
}
