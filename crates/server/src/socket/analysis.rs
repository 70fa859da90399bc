//! Analysis that reports as it deepens.

use riverrook_app::api::{Analysis, AnalysisLine, Failure, PositionSpec, ServerMessage};
use riverrook_app::position;
use riverrook_arena::Effort;
use riverrook_engine::{EngineGame, Limits};
use riverrook_rules::notation::write_moves;
use riverrook_rules::{Game, Notation, with_game};
use tokio::sync::mpsc;

use crate::search::Searcher;

const MOST_LINES: u32 = 5;

pub(super) struct Request {
    pub id: u32,
    pub position: PositionSpec,
    pub notation: Option<Notation>,
    pub lines: u32,
    pub effort: Effort,
}

pub(super) async fn run(
    searcher: Searcher,
    request: Request,
    outbox: mpsc::Sender<ServerMessage>,
) -> Result<(), Failure> {
    if !(1..=MOST_LINES).contains(&request.lines) {
        return Err(Failure::bad_request(format!("lines must be from 1 to {MOST_LINES}")));
    }
    let last = with_game!(request.position.kind(), G => analyse::<G>(&searcher, request, outbox.clone()).await?);
    outbox.send(ServerMessage::Analysis(Analysis { done: true, ..last })).await.map_err(Failure::internal)
}

async fn analyse<G: EngineGame>(
    searcher: &Searcher,
    Request { id, position, notation, lines, effort }: Request,
    outbox: mpsc::Sender<ServerMessage>,
) -> Result<Analysis, Failure> {
    let (service, notation) = (&searcher.visitor.service, position::notation::<G>(notation)?);
    let history = searcher.visitor.work(move |app, _| position.history::<G>(notation, &app.limits)).await?;
    let limits = Limits { depth: effort.depth, movetime: effort.movetime, lines: lines as usize, ..Limits::default() };
    let threads = service.threads;
    let _memory = searcher.visitor.claim_history(&history)?;
    let search = searcher.run(service.limits.analysis_time, move |running, signals| {
        let engine = running.analyst::<G>();
        engine.set_threads(threads);
        let last = engine.search(&history, &limits, signals, &mut |so_far| {
            if !signals.is_stopped() {
                // A client that reads slowly misses some depths rather than holding up the search.
                outbox.try_send(ServerMessage::Analysis(report(id, history.position(), so_far, notation))).ok();
            }
        });
        Ok(report(id, history.position(), &last, notation))
    });
    search.await
}

fn report<G: Game>(id: u32, position: &G, analysis: &riverrook_engine::Analysis, notation: Notation) -> Analysis {
    let lines = analysis.lines.iter().map(|line| AnalysisLine {
        score: line.score.for_white(position.turn()),
        pv: write_moves(position, &line.pv, Notation::Coordinate),
        text: write_moves(position, &line.pv, notation),
    });
    let seconds = analysis.elapsed.as_secs_f64();
    Analysis { id, depth: analysis.depth, nodes: analysis.nodes, seconds, lines: lines.collect(), done: false }
}
