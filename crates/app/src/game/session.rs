//! What a game played here needs beyond its record. It is stored as JSON, so fields may be added but never changed.

use std::collections::HashMap;
use std::time::Duration;

use riverrook_arena::{PlayerSpec, TimeControl};
use riverrook_engine::Level;
use riverrook_rules::{Color, Game};
use serde::{Deserialize, Serialize};

use crate::App;
use crate::api::{ErrorCode, Failure};
use crate::engines::DEFAULT_MOVETIME;
use crate::outcome::Outcome;
use crate::player::Player;

const LONGEST_NAME: usize = 100;
const LONGEST_CLOCK: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Session {
    white: Player,
    black: Player,
    /// What each registered engine among them stood for when the game began, as the text of a [`PlayerSpec`].
    #[serde(default, skip_serializing_if = "HashMap::is_empty")]
    specs: HashMap<Color, String>,
    pub time_control: Option<TimeControl>,
    /// An ending that the moves alone do not show.
    pub outcome: Option<Outcome>,
}

impl Session {
    /// Checks the players of a new game, and gives their names for its record too.
    pub fn begin<G: Game>(
        app: &App,
        [white, black]: [Player; 2],
        time_control: Option<TimeControl>,
        start: &G,
    ) -> Result<(Self, [String; 2]), Failure> {
        if time_control.is_some_and(|time| time.base.as_millis() == 0 || time.base.max(time.increment) > LONGEST_CLOCK)
        {
            return Err(Failure::bad_request("a clock needs some time to start with, and is limited to 24 hours"));
        }
        let mut session = Self { white, black, specs: HashMap::new(), time_control, outcome: None };
        let names = [session.admit(app, Color::White, start)?, session.admit(app, Color::Black, start)?];
        Ok((session, names))
    }

    fn admit<G: Game>(&mut self, app: &App, color: Color, start: &G) -> Result<String, Failure> {
        let player = self.player(color);
        if let Player::Human { name: Some(name) } = player {
            if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
                return Err(Failure::bad_request(format!("a name is one line of {LONGEST_NAME} characters at most")));
            }
            return Ok(name.trim().into());
        }
        let Some(spec) = player.to_spec(app, self.time_control, start)? else { return Ok("?".into()) };
        if matches!(player, Player::Engine { engine: Some(_), .. }) {
            self.specs.insert(color, spec.to_string());
        }
        Ok(spec.display_name())
    }

    pub fn from_json(json: &str) -> Result<Self, Failure> {
        let unreadable = |error| Failure::new(ErrorCode::Storage, format!("cannot read the game's players: {error}"));
        serde_json::from_str(json).map_err(unreadable)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a session is plain data")
    }

    pub fn player(&self, color: Color) -> &Player {
        color.pick(&self.white, &self.black)
    }

    /// Which sides people play, by colour.
    pub fn people(&self) -> [bool; 2] {
        [self.white.is_person(), self.black.is_person()]
    }

    pub fn level(&self, color: Color) -> Option<Level> {
        match self.player(color) {
            Player::Engine { level: Some(number), .. } => Level::new(*number).ok(),
            _ => self.stored_spec(color)?.level(),
        }
    }

    /// The engine that plays `color`, unless a person does.
    ///
    /// A library may come from anyone, so a stored program, file, number of threads or hash size is used only if the
    /// command line has named it too. Failing that, an outside engine is whichever is now offered in its place, as when
    /// its program has moved.
    pub fn engine<G: Game>(&self, app: &App, color: Color, start: &G) -> Result<Option<PlayerSpec>, Failure> {
        let spec = match self.stored_spec(color) {
            Some(spec) if app.engines.has(&spec) => spec,
            Some(spec) if spec.is_self_contained() => spec.with_default_resources(),
            _ => return self.player(color).to_spec(app, self.time_control, start),
        };
        Ok(Some(PlayerSpec { time_control: self.time_control, ..spec }.or_movetime(DEFAULT_MOVETIME)))
    }

    fn stored_spec(&self, color: Color) -> Option<PlayerSpec> {
        self.specs.get(&color)?.parse().ok()
    }
}
