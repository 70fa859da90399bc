//! An engine's move in a game of the library.

use std::time::Duration;

use riverrook_engine::EngineGame;
use riverrook_library::Owner;
use web_time::Instant;

use super::OpenGame;
use crate::api::{ErrorCode, Failure};
use crate::{App, Step, Task, engines, millis};

/// Makes a move that has been found. If nobody waits for it any longer, it is dropped and the game stays as it was.
pub type EngineMove = Box<dyn FnOnce(&App) -> Result<(), Failure> + Send>;

/// The search of the engine that is to move. It gives no move if the game is over or has moved on from `revision`.
pub fn engine_move(app: &App, owner: &Owner, id: i64, revision: u64) -> Result<Task<Option<EngineMove>>, Failure> {
    with_open_game!(app, owner, id, game => game.search(app, revision))
}

impl<G: EngineGame> OpenGame<G> {
    fn search(mut self, app: &App, revision: u64) -> Result<Task<Option<EngineMove>>, Failure> {
        let (color, history) = (self.game.turn(), self.game.live.history());
        let Some(session) = self.session.as_ref().filter(|_| self.stored.revision == revision && self.is_on()) else {
            return Ok(Task::Done(None));
        };
        let Some(spec) = session.engine(app, color, history.start())? else {
            return Err(Failure::new(ErrorCode::NotYourTurn, "a person is to move"));
        };
        app.limits.check_plies(history.moves().len() + 1)?;
        let bytes = size_of_val(history.positions());
        let first = Step::search(move |desk| {
            let turn = self.game.live.turn();
            let player = desk.engines.player((self.id(), color), &spec, turn.history.start())?;
            let started = Instant::now();
            let answer = player.think(&turn, desk.signals, &mut |_| {});
            // A fault of the program's is no reason to end the user's game: its next turn starts it afresh.
            if let Some(fault) = answer.as_ref().err().filter(|failure| failure.is_fault()) {
                return Err(engines::failed(fault));
            }
            self.game.live.accept(answer, Duration::from_millis(millis(started.elapsed())));
            let make: EngineMove = Box::new(move |app| match self.save(app) {
                // Another tab's engine was quicker, or the move was taken back.
                Err(failure) if failure.code == ErrorCode::Stale => Ok(()),
                saved => saved,
            });
            Ok(Step::Done(Some(make)))
        });
        Ok(Task::Waiting { bytes, limit: Some(app.limits.search_time), first })
    }
}
