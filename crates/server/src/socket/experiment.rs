//! The lab's depth experiment, row by row.

use riverrook_app::api::{Failure, ServerMessage};
use riverrook_app::lab::{ExperimentRequest, ExperimentUpdate, run_experiment};
use riverrook_rules::with_game;
use tokio::sync::mpsc;

use crate::search::Searcher;

pub(super) async fn run(
    searcher: Searcher,
    request: ExperimentRequest,
    outbox: mpsc::Sender<ServerMessage>,
) -> Result<(), Failure> {
    let (visitor, id, sender) = (&searcher.visitor, request.id, outbox.clone());
    let message = move |event| ServerMessage::Experiment(ExperimentUpdate { id, event });
    // No row may be missed, so a client that reads slowly holds up its experiment.
    let send = move |event| _ = sender.blocking_send(message(event));
    let limit = visitor.app.limits.analysis_time;
    let last = with_game!(request.position.kind(), G => {
        let experiment = visitor.work(move |app, _| request.experiment::<G>(&app.limits)).await?;
        let _memory = visitor.claim_history(&experiment.history)?;
        searcher.run(limit, move |_, signals| run_experiment(&experiment, signals, send)).await?
    });
    outbox.send(message(last)).await.map_err(Failure::internal)
}
