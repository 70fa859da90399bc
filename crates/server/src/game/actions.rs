//! What people and engines do in a game.

use std::time::{Duration, Instant};

use riverrook_engine::EngineGame;
use riverrook_rules::{Color, Game};

use super::OpenGame;
use crate::api::{Action, ActionRequest, ErrorCode, Failure, GameState, Notation};
use crate::search::Searcher;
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
                self.require_person(side.into())?;
                self.live.resign(side.into());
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

impl<G: EngineGame> OpenGame<G> {
    /// Lets the engine that is to move at `revision` make its move. Dropping the future leaves the game as it was.
    pub async fn engine_move(mut self, searcher: Searcher, revision: u64) -> Result<(), Failure> {
        let (app, color, turn) = (&searcher.visitor.app, self.turn(), self.live.turn());
        let Some(session) = self.session.as_ref().filter(|_| self.stored.revision == revision && self.is_on()) else {
            return Ok(());
        };
        let Some(spec) = session.engine(app, color, turn.history.start())? else {
            return Err(Failure::new(ErrorCode::NotYourTurn, "a person is to move"));
        };
        app.limits.check_plies(self.live.history().moves().len() + 1)?;
        let _memory =
            [searcher.visitor.claim_history(self.live.history())?, searcher.visitor.claim_history(&turn.history)?];
        let seat = (self.id(), color);
        let (answer, elapsed) = searcher
            .run(Some(app.limits.search_time), move |running, signals| {
                let player = running.player(seat, &spec, turn.history.start())?;
                let started = Instant::now();
                // A fault of the program's is no reason to end the user's game: the next `go` starts it afresh.
                match player.think(&turn, signals, &mut |_| {}) {
                    Err(fault) if fault.is_fault() => Err(engines::failed(fault)),
                    answer => Ok((answer, Duration::from_millis(millis(started.elapsed())))),
                }
            })
            .await?;
        if app.shutdown.is_cancelled() {
            return Ok(());
        }
        self.live.accept(answer, elapsed);
        match searcher.visitor.work(move |app, _| self.save(app)).await {
            // Another tab's engine was quicker, or the move was taken back.
            Err(failure) if failure.code == ErrorCode::Stale => Ok(()),
            saved => saved,
        }
    }
}
