//! What each kind of exercise says of a move, and the searches that it may use for that.

use riverrook_coach::{Coach, Verdict};
use riverrook_engine::{EngineGame, Level, Limits, Proven, ending};
use riverrook_records::{NodeId, Record};
use riverrook_rules::{Game, History, Move};

use super::StepResult;
use crate::engines::Running;

/// The search for a reply.
const NODES: u64 = 150_000;

pub(super) struct Ruling {
    pub result: StepResult,
    pub verdict: Option<Verdict>,
    /// After a wrong move, this is what refutes it.
    pub reply: Option<Move>,
    /// The record's own words.
    pub comment: Option<String>,
    /// The move is accepted, though the record has another.
    pub is_alternative: bool,
}

impl Ruling {
    pub fn new(result: StepResult) -> Self {
        Self { result, verdict: None, reply: None, comment: None, is_alternative: false }
    }

    pub fn solved_if(is_right: bool) -> Self {
        Self::new(if is_right { StepResult::Solved } else { StepResult::Wrong })
    }
}

/// Its searches give nothing once they are stopped.
pub(super) struct Examiner<'a> {
    pub coach: Coach,
    pub engines: &'a mut Running,
}

impl Examiner<'_> {
    /// Best play, which is never empty. Where the tables know the position, its first move keeps their result.
    pub fn best_line<G: EngineGame>(&mut self, history: &History<G>) -> Option<Vec<Move>> {
        let (position, signals) = (history.position(), &self.coach.settings.signals);
        let root_moves = ending::probe(position).map(|result| moves_keeping(position, result));
        let limits =
            Limits { nodes: Some(NODES), root_moves: root_moves.filter(|it| !it.is_empty()), ..Limits::default() };
        let engine = self.engines.analyst::<G>(Level::TOP, 1);
        let line = engine.search(history, &limits, signals, &mut |_| {}).lines.into_iter().next()?.pv;
        (!signals.is_stopped() && !line.is_empty()).then_some(line)
    }
}

/// The moves after which the tables still give their player `result`.
pub(super) fn moves_keeping<G: EngineGame>(position: &G, result: Proven) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|&mv| result_after(position, mv).is_some_and(|after| after >= result));
    moves
}

/// For the move's player.
pub(super) fn result_after<G: EngineGame>(position: &G, mv: Move) -> Option<Proven> {
    ending::probe(&position.after(mv)).map(|result| -result)
}

pub(super) fn after<G: Game>(history: &History<G>, mv: Move) -> History<G> {
    let mut next = history.clone();
    next.push(mv).expect("the move is legal");
    next
}

/// A move's comment, without commands such as `[%cal Ge2e4]`.
pub(super) fn comment<G: Game>(record: &Record<G>, node: NodeId) -> Option<String> {
    let mut parts = record.notes(node).comment.split("[%");
    let first = parts.next();
    let words = String::from_iter(first.into_iter().chain(parts.filter_map(|part| Some(part.split_once(']')?.1))));
    Some(words.trim().to_owned()).filter(|words| !words.is_empty())
}
