//! What people may do in a game, whether at the terminal or on the page.

use std::time::Duration;

use riverrook_arena::{Effort, LiveGame, PlayerSpec, Turn};
use riverrook_engine::{EngineGame, Signals};
use riverrook_records::{Limit, Record, Tags};
use riverrook_rules::{Color, Game, Move, Notation};
use serde::{Deserialize, Serialize};

use crate::api::{ErrorCode, Failure};

const HINT_TIME: Duration = Duration::from_millis(500);
/// The tags that play decides, and that a game's next record therefore never takes from its last.
const DECIDED_TAGS: [&str; 5] = ["Result", "Termination", "TimeControl", "WhiteTimeControl", "BlackTimeControl"];

/// Something a person does in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Action {
    /// `move` is in any notation of the game.
    Move {
        r#move: String,
    },
    /// Goes back to the last position with a person to move, reopening a finished game.
    TakeBack {},
    Resign {
        side: Color,
    },
    /// Two people at one board agree at once. An engine may answer `draw-declined`.
    OfferDraw {},
}

/// A game in which people may take moves back, resign and offer draws.
#[derive(Clone, Debug)]
pub struct CasualGame<G> {
    pub live: LiveGame<G>,
    /// Which sides people play, by colour.
    pub people: [bool; 2],
}

impl<G: Game> CasualGame<G> {
    pub fn turn(&self) -> Color {
        self.live.position().turn()
    }

    pub fn is_over(&self) -> bool {
        self.live.ending().is_some()
    }

    pub fn is_person(&self, color: Color) -> bool {
        self.people[color.index()]
    }

    /// Does what a person asks after thinking for `elapsed`. A refusal leaves the game as it was.
    pub fn act(&mut self, action: &Action, notation: Notation, elapsed: Duration) -> Result<(), Failure> {
        match action {
            Action::TakeBack {} => self.take_back(),
            _ if self.is_over() => Err(Failure::new(ErrorCode::GameOver, "the game is over")),
            Action::Move { r#move } => self.play(r#move, notation, elapsed),
            Action::Resign { side } => self.resign(*side),
            Action::OfferDraw {} => self.offer_draw(),
        }
    }

    /// The game so far, with the tags of its `earlier` record.
    pub fn record(&self, event: &str, names: [&str; 2], earlier: &Tags) -> Result<Record<G>, Limit> {
        let mut record = self.live.record(event, names)?;
        for (name, value) in earlier.iter().filter(|(name, _)| !DECIDED_TAGS.contains(name)) {
            record.tags.set(name, value);
        }
        Ok(record)
    }

    fn play(&mut self, text: &str, notation: Notation, elapsed: Duration) -> Result<(), Failure> {
        self.require_person(self.turn())?;
        let mv = self.live.position().read_move_as(text, notation)?;
        self.live.play(mv, elapsed).map_err(|error| Failure::new(ErrorCode::IllegalMove, error))
    }

    fn take_back(&mut self) -> Result<(), Failure> {
        let history = self.live.history();
        let plies = history.moves().len();
        let Some(ply) = history.positions()[..plies].iter().rposition(|before| self.is_person(before.turn())) else {
            return Err(Failure::new(ErrorCode::NothingToTakeBack, "no person has moved yet"));
        };
        for _ in ply..plies {
            self.live.take_back();
        }
        Ok(())
    }

    fn resign(&mut self, side: Color) -> Result<(), Failure> {
        self.require_person(side)?;
        self.live.resign(side);
        Ok(())
    }

    fn offer_draw(&mut self) -> Result<(), Failure> {
        if !Color::ALL.into_iter().all(|color| self.is_person(color) || self.live.accepts_draw(color)) {
            return Err(Failure::new(ErrorCode::DrawDeclined, "the engine wants to play on"));
        }
        self.live.agree_draw();
        Ok(())
    }

    fn require_person(&self, color: Color) -> Result<(), Failure> {
        if !self.is_person(color) {
            return Err(Failure::new(ErrorCode::NotYourTurn, format!("an engine plays {}", G::KIND.side_name(color))));
        }
        Ok(())
    }
}

impl<G: EngineGame> CasualGame<G> {
    /// The move that the full engine finds in a moment.
    pub fn hint(&self, signals: &Signals) -> anyhow::Result<Move> {
        let mut engine = PlayerSpec::engine(Effort { movetime: Some(HINT_TIME), ..Effort::default() }).start::<G>()?;
        Ok(engine.think(&Turn::untimed(self.live.history().clone()), signals, &mut |_| {})?.mv)
    }
}
