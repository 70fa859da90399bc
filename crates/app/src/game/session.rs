//! What a game played here needs beyond its record. It is stored as JSON, so fields may be added but never changed.

use std::time::Duration;

use riverrook_arena::{Cause, Ending, PlayerSpec, TimeControl};
use riverrook_records::GameResult;
use riverrook_rules::{Color, Game};
use serde::{Deserialize, Serialize};

use crate::api::{self, ErrorCode, Failure, Outcome, Player, Reason};
use crate::{App, engines};

pub(super) const EVENT: &str = "Casual game";
const LONGEST_NAME: usize = 100;
const LONGEST_CLOCK: u64 = 24 * 60 * 60 * 1000;
/// The endings that the moves alone do not show.
const DECISIONS: [(Cause, Reason); 3] =
    [(Cause::Resignation, Reason::Resignation), (Cause::Agreement, Reason::Agreement), (Cause::Time, Reason::Timeout)];

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Session {
    white: Player,
    black: Player,
    pub time_control: Option<api::TimeControl>,
    /// One of the [`DECISIONS`].
    pub outcome: Option<Outcome>,
}

impl Session {
    pub fn new([white, black]: [Player; 2], time_control: Option<api::TimeControl>) -> Result<Self, Failure> {
        if time_control.is_some_and(|time| time.initial == 0 || time.initial.max(time.increment) > LONGEST_CLOCK) {
            return Err(Failure::bad_request("a clock needs some time to start with, and is limited to 24 hours"));
        }
        Ok(Self { white, black, time_control, outcome: None })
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

    pub fn controls(&self) -> [Option<TimeControl>; 2] {
        let ms = Duration::from_millis;
        [self.time_control.map(|time| TimeControl::new(ms(time.initial), ms(time.increment))); 2]
    }

    /// The engine that plays `color`, unless a person does.
    pub fn engine<G: Game>(&self, app: &App, color: Color, start: &G) -> Result<Option<PlayerSpec>, Failure> {
        engines::spec(app, self.player(color), self.controls()[color.index()], start)
    }

    /// Checks a player, and gives its name for the record.
    pub fn name<G: Game>(&self, app: &App, color: Color, start: &G) -> Result<String, Failure> {
        let spec = self.engine(app, color, start)?;
        match (self.player(color), spec) {
            (Player::Human { name: Some(name) }, _) => {
                if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
                    return Err(Failure::bad_request(format!(
                        "a name is one line of {LONGEST_NAME} characters at most"
                    )));
                }
                Ok(name.trim().into())
            }
            (player, Some(spec)) => Ok(engines::name(player, &spec)),
            _ => Ok("?".into()),
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        let Outcome { result, reason } = self.outcome?;
        let (cause, _) = DECISIONS.into_iter().find(|&(_, known)| known == reason)?;
        let winner = match result {
            GameResult::WhiteWins => Some(Color::White),
            GameResult::BlackWins => Some(Color::Black),
            GameResult::Draw | GameResult::Unfinished => None,
        };
        Some(Ending::new(winner, cause))
    }

    pub fn set_ending(&mut self, ending: Option<&Ending>) {
        self.outcome = ending.and_then(|ending| {
            let (_, reason) = DECISIONS.into_iter().find(|&(cause, _)| cause == ending.cause)?;
            Some(Outcome { result: riverrook_records::GameResult::won_by(ending.winner), reason })
        });
    }
}
