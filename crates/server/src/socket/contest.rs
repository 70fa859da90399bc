//! A match between two players that reports its score after each game.

use riverrook_app::api::{Failure, ServerMessage};
use riverrook_app::matches::MatchRequest;
use riverrook_rules::with_game;
use tokio::sync::mpsc;

use crate::search::Searcher;

pub(super) async fn run(
    searcher: Searcher,
    request: MatchRequest,
    outbox: mpsc::Sender<ServerMessage>,
) -> Result<(), Failure> {
    let (visitor, scores) = (&searcher.visitor, outbox.clone());
    // A client that reads slowly misses some scores rather than holding up the match.
    let progress = move |update| _ = scores.try_send(ServerMessage::Match(update));
    let last = with_game!(request.position.kind(), G => {
        let checked = visitor.work(move |app, _| request.check::<G>(app)).await?;
        let _memory = visitor.claim_history(&checked.root)?;
        searcher.run(visitor.service.limits.analysis_time, move |_, signals| checked.play(signals, progress)).await?
    });
    outbox.send(ServerMessage::Match(last)).await.map_err(Failure::internal)
}
