//! Analysis that reports as it deepens.

use riverrook_app::analysis::{Analysis, AnalysisRequest};
use riverrook_app::api::{Failure, ServerMessage};
use riverrook_rules::with_game;
use tokio::sync::mpsc;

use crate::search::Searcher;

pub(super) async fn run(
    searcher: Searcher,
    request: AnalysisRequest,
    outbox: mpsc::Sender<ServerMessage>,
) -> Result<(), Failure> {
    let (visitor, id, sender) = (&searcher.visitor, request.id, outbox.clone());
    let message = move |report, done| ServerMessage::Analysis(Analysis { id, report, done });
    // A client that reads slowly misses some depths rather than holding up the search.
    let progress = move |report| _ = sender.try_send(message(report, false));
    let threads = visitor.service.threads;
    let last = with_game!(request.position.kind(), G => {
        let task = visitor.work(move |app, _| request.task::<G>(&app.limits)).await?;
        let _memory = visitor.claim_history(&task.history)?;
        let search = searcher.run(visitor.app.limits.analysis_time, move |running, signals| {
            let engine = running.analyst();
            engine.set_threads(threads);
            Ok(task.run(engine, signals, progress))
        });
        search.await?
    });
    outbox.send(message(last, true)).await.map_err(Failure::internal)
}
