//! An engine's move in a followed game.

use riverrook_app::api::Failure;
use riverrook_app::game::OpenGame;
use riverrook_engine::EngineGame;

use crate::search::Searcher;

/// Lets the engine that is to move at `revision` make its move. Dropping the future leaves the game as it was.
pub(super) async fn engine_move<G: EngineGame>(
    game: OpenGame<G>,
    searcher: Searcher,
    revision: u64,
) -> Result<(), Failure> {
    let (visitor, app) = (&searcher.visitor, &searcher.visitor.app);
    let Some(turn) = game.engine_turn(app, revision)? else { return Ok(()) };
    // The game and the turn each hold the moves.
    let _memory = [visitor.claim_history(turn.history())?, visitor.claim_history(turn.history())?];
    let answer =
        searcher.run(Some(app.limits.search_time), move |running, signals| turn.think(running, signals)).await?;
    if visitor.service.shutdown.is_cancelled() {
        return Ok(());
    }
    visitor.work(move |app, _| game.accept(app, answer)).await
}
