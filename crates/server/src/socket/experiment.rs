//! The lab's depth experiment, row by row.

use riverrook_app::api::{BestCase, ExperimentEvent, ExperimentRequest, ExperimentUpdate, Failure, ServerMessage};
use riverrook_app::{App, lab, position};
use riverrook_engine::EngineGame;
use riverrook_lab::Experiment;
use riverrook_rules::with_game;
use tokio::sync::mpsc;

use crate::search::Searcher;

const DEFAULT_MAX_SECONDS: f64 = 60.0;

pub(super) async fn run(
    searcher: Searcher,
    request: ExperimentRequest,
    outbox: mpsc::Sender<ServerMessage>,
) -> Result<(), Failure> {
    let id = request.id;
    let message = move |event| ServerMessage::Experiment(ExperimentUpdate { id, event });
    let sender = outbox.clone();
    // No row may be missed, so a client that reads slowly holds up its experiment.
    let send = move |event| _ = sender.blocking_send(message(event));
    let complete = with_game!(request.position.kind(), G => conduct::<G>(&searcher, request, send).await?);
    outbox.send(message(ExperimentEvent::Done { complete })).await.map_err(Failure::internal)
}

/// Whether the experiment came to its end.
async fn conduct<G: EngineGame>(
    searcher: &Searcher,
    request: ExperimentRequest,
    send: impl Fn(ExperimentEvent) + Send + 'static,
) -> Result<bool, Failure> {
    let experiment = searcher.visitor.work(move |app, _| read::<G>(app, request)).await?;
    let _memory = searcher.visitor.claim_history(&experiment.history)?;
    let search = searcher.run(searcher.visitor.service.limits.analysis_time, move |_, signals| {
        let best_case = experiment.best_case().into_iter().map(|it| BestCase { depth: it.depth, leaves: it.leaves });
        send(ExperimentEvent::Begun { best_case: best_case.collect() });
        let (_, complete) = experiment.run(signals, &mut |event| send(event.into())).map_err(Failure::internal)?;
        Ok(complete)
    });
    search.await
}

fn read<G: EngineGame>(app: &App, request: ExperimentRequest) -> Result<Experiment<G>, Failure> {
    let depths = lab::depth(request.from.unwrap_or(1))?..=lab::depth(request.to)?;
    let max_seconds = request.max_seconds.unwrap_or(DEFAULT_MAX_SECONDS);
    for (is_wrong, rule) in [
        (request.algorithms.is_empty(), "name at least one algorithm"),
        (depths.is_empty(), "the first depth must not be beyond the last"),
        (max_seconds <= 0.0, "max_seconds must be above 0"),
    ] {
        if is_wrong {
            return Err(Failure::bad_request(rule));
        }
    }
    let notation = position::notation::<G>(request.notation)?;
    Ok(Experiment {
        history: request.position.history(notation, &app.limits)?,
        methods: request.algorithms.into_iter().map(Into::into).collect(),
        evaluations: vec![lab::evaluation(request.eval, request.tables)?],
        depths,
        notation,
        seed: fastrand::u64(..),
        max_seconds: Some(app.limits.analysis_time.map_or(max_seconds, |most| max_seconds.min(most.as_secs_f64()))),
    })
}
