//! What people and engines do in a game.

use std::time::Duration;

use riverrook_arena::{PlayerSpec, Reply, Turn};
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::{Color, Game, History, Notation};
use web_time::Instant;

use super::OpenGame;
use crate::api::{Action, ActionRequest, ErrorCode, Failure, GameState};
use crate::engines::Running;
use crate::{App, engines, millis, position};

impl<G: Game> OpenGame<G> {
    pub fn act(mut self, app: &App, request: ActionRequest, notation: Option<Notation>) -> Result<GameState, Failure> {
        let notation = position::notation::<G>(notation)?;
        let (seen, now) = (request.revision, self.stored.revision);
        if self.session.is_none() {
            return Err(Failure::new(
                ErrorCode::GameOver,
                "an imported game is not played on: start one from its moves",
            ));
        } else if seen != now {
            return Err(Failure::new(ErrorCode::Stale, format!("the game is at revision {now}, not {seen}")));
        }
        match request.action {
            Action::TakeBack {} => self.take_back()?,
            _ if !self.is_on() => return Err(Failure::new(ErrorCode::GameOver, "the game is over")),
            Action::Move { r#move } => {
                self.require_person(self.turn())?;
                app.limits.check_plies(self.live.history().moves().len() + 1)?;
                let mv = self.live.position().read_move_as(&r#move, notation)?;
                let played = self.live.play(mv, self.stopwatch(app).elapsed);
                played.map_err(|error| Failure::new(ErrorCode::IllegalMove, error))?;
            }
            Action::Resign { side } => {
                self.require_person(side)?;
                self.live.resign(side);
            }
            Action::OfferDraw {} => {
                if !Color::ALL.into_iter().all(|color| self.is_person(color) || self.live.accepts_draw(color)) {
                    return Err(Failure::new(ErrorCode::DrawDeclined, "the engine wants to play on"));
                }
                self.live.agree_draw();
            }
        }
        self.save(app)?;
        Ok(self.state_in(app, notation))
    }

    fn require_person(&self, color: Color) -> Result<(), Failure> {
        let refusal = || Failure::new(ErrorCode::NotYourTurn, format!("an engine plays {}", G::KIND.side_name(color)));
        self.is_person(color).then_some(()).ok_or_else(refusal)
    }

    fn take_back(&mut self) -> Result<(), Failure> {
        while self.live.take_back().is_some() {
            if self.is_person(self.turn()) {
                return Ok(());
            }
        }
        Err(Failure::new(ErrorCode::NothingToTakeBack, "no person has moved yet"))
    }
}

/// An engine that is to move, and its position.
#[derive(Debug)]
pub struct EngineTurn<G> {
    /// The game's id, and the side.
    seat: (i64, Color),
    spec: PlayerSpec,
    turn: Turn<G>,
}

/// What an engine answered, and how long it took.
#[derive(Debug)]
pub struct EngineAnswer(Result<Reply, riverrook_arena::Failure>, Duration);

impl<G: EngineGame> EngineTurn<G> {
    pub fn history(&self) -> &History<G> {
        &self.turn.history
    }

    pub fn think(&self, running: &mut Running, signals: &Signals) -> Result<EngineAnswer, Failure> {
        let player = running.player(self.seat, &self.spec, self.history().start())?;
        let started = Instant::now();
        // A fault of the program's is no reason to end the user's game: its next turn starts it afresh.
        match player.think(&self.turn, signals, &mut |_| {}) {
            Err(fault) if fault.is_fault() => Err(engines::failed(fault)),
            answer => Ok(EngineAnswer(answer, Duration::from_millis(millis(started.elapsed())))),
        }
    }
}

impl<G: EngineGame> OpenGame<G> {
    /// The engine that is to move, unless the game is over or has moved on from `revision`.
    pub fn engine_turn(&self, app: &App, revision: u64) -> Result<Option<EngineTurn<G>>, Failure> {
        let (color, turn) = (self.turn(), self.live.turn());
        let Some(session) = self.session.as_ref().filter(|_| self.stored.revision == revision && self.is_on()) else {
            return Ok(None);
        };
        let Some(spec) = session.engine(app, color, turn.history.start())? else {
            return Err(Failure::new(ErrorCode::NotYourTurn, "a person is to move"));
        };
        app.limits.check_plies(self.live.history().moves().len() + 1)?;
        Ok(Some(EngineTurn { seat: (self.id(), color), spec, turn }))
    }

    pub fn accept(mut self, app: &App, EngineAnswer(answer, elapsed): EngineAnswer) -> Result<(), Failure> {
        self.live.accept(answer, elapsed);
        match self.save(app) {
            // Another tab's engine was quicker, or the move was taken back.
            Err(failure) if failure.code == ErrorCode::Stale => Ok(()),
            saved => saved,
        }
    }
}
