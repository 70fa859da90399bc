//! A set-up position with whatever its record says of the answer: moves, or the operations of an EPD line.

use std::iter::successors;

use riverrook_coach::{Judgement, Verdict};
use riverrook_engine::EngineGame;
use riverrook_records::{GameResult, NodeId, Record};
use riverrook_rules::notation::{Dialect, read_moves};
use riverrook_rules::{Color, History, Move, Score};

use super::StepResult;
use super::examiner::{Examiner, Ruling, after, comment};
use crate::operations::Operations;

/// A lead that wins, in the coach's centipawns.
const WINNING_CP: i32 = 300;
/// A deficit that still holds.
const HOLDING_CP: i32 = -50;

pub(super) struct Problem<G> {
    record: Record<G>,
    /// Where the solver begins.
    start: NodeId,
    side: Color,
    /// EPD's `bm` and `am`.
    best: Vec<Move>,
    avoided: Vec<Move>,
    /// The solver's moves, if the answer is a mate.
    pub mate_in: Option<usize>,
}

impl<G: EngineGame> Problem<G> {
    /// Also gives the position to solve.
    pub fn new(mut record: Record<G>) -> (Self, History<G>) {
        let (position, tags) = (record.start().clone(), record.tags.clone());
        let Operations { best, avoided, mate, .. } = Operations::read(&position, &tags, Dialect::default());
        if record.move_count() == 0 {
            let line = tags.get("pv").and_then(|line| read_moves(&position, line).ok()).unwrap_or_default();
            line.into_iter().try_fold(NodeId::ROOT, |node, mv| record.add(node, mv)).ok();
        }

        let line = record.history();
        let mater = line.position().outcome_without_moves().and_then(|outcome| outcome.winner);
        let (mut history, mut start) = (History::new(position.clone()), NodeId::ROOT);
        // Where the second player wins, the first move only sets the scene.
        let other = Some(!position.turn());
        let other_wins = mater == other || mater.is_none() && record.result == GameResult::won_by(other);
        if let Some(first) =
            record.first_child(start).filter(|_| other_wins && line.moves().len() > 1 && best.is_empty())
        {
            (history, start) = (after(&history, record.move_at(first)), first);
        }
        let side = history.position().turn();
        let recorded = (mater == Some(side)).then(|| (line.moves().len() - history.moves().len()).div_ceil(2));
        let mate_in = mate.and_then(|moves| usize::try_from(moves).ok()).or(recorded);
        (Self { record, start, side, best, avoided, mate_in }, history)
    }

    /// The solver's moves and the replies so far.
    fn played<'a>(&self, history: &'a History<G>) -> &'a [Move] {
        &history.moves()[self.record.ply(self.start)..]
    }

    fn child(&self, node: NodeId, mv: Move) -> Option<NodeId> {
        self.record.children(node).find(|&child| self.record.move_at(child) == mv)
    }

    /// Where the play is in the record, if it still is.
    fn node(&self, history: &History<G>) -> Option<NodeId> {
        self.played(history).iter().try_fold(self.start, |node, &mv| self.child(node, mv))
    }

    /// How the record goes on, as far as its moves are real.
    fn continuation(&self, node: Option<NodeId>) -> Vec<Move> {
        let nodes = successors(node, |&node| self.record.first_child(node)).skip(1);
        nodes.map(|node| self.record.move_at(node)).take_while(|mv| !mv.is_null()).collect()
    }

    /// Empty if the record has none from here.
    pub fn solution(&self, history: &History<G>) -> Vec<Move> {
        let line = self.continuation(self.node(history));
        if line.is_empty() && self.played(history).is_empty() {
            self.best.iter().copied().take(1).collect()
        } else {
            line
        }
    }

    /// A variation may as well show why a move fails, so only the main move counts as an answer.
    fn is_answer(&self, history: &History<G>, mv: Move) -> bool {
        self.solution(history).first() == Some(&mv) || self.played(history).is_empty() && self.best.contains(&mv)
    }

    /// Play leaves the record only on the way to a mate.
    fn must_mate(&self, history: &History<G>) -> bool {
        self.mate_in.is_some() || self.node(history).is_none()
    }

    /// Gives nothing if it takes a search.
    pub fn rule_at_once(&self, history: &History<G>, mv: Move) -> Option<Ruling> {
        let played = after(history, mv);
        if played.outcome().is_some_and(|outcome| outcome.winner == Some(self.side)) {
            let is_alternative = !self.solution(history).is_empty() && !self.is_answer(history, mv);
            return Some(Ruling { is_alternative, ..self.solved(&played, None) });
        }
        self.is_answer(history, mv).then(|| self.follow_record(&played, self.must_mate(history)))?
    }

    pub fn rule(&self, examiner: &mut Examiner, history: &History<G>, mv: Move) -> Option<Ruling> {
        let (played, answer) = (after(history, mv), self.solution(history).first().copied());
        if self.is_answer(history, mv) {
            return self.follow_engine(examiner, &played);
        }
        let verdict = examiner.coach.judge(history, mv, answer)?;
        if !self.accepts(history, &played, &verdict, answer.is_some()) {
            // The engine may see no fault in a move that just does not solve the problem.
            return Some(Ruling { verdict: Some(verdict).filter(|it| !it.good), ..Ruling::new(StepResult::Wrong) });
        }
        let must_mate = self.must_mate(history) || matches!(verdict.score.for_side(self.side), Score::Mate(1..));
        let ruling = self.follow_record(&played, must_mate).or_else(|| self.follow_engine(examiner, &played))?;
        Some(Ruling { verdict: Some(verdict).filter(|it| it.good), is_alternative: answer.is_some(), ..ruling })
    }

    /// Whether a move that is not the recorded answer will do.
    fn accepts(&self, history: &History<G>, played: &History<G>, verdict: &Verdict, has_answer: bool) -> bool {
        let moves = self.played(played);
        if matches!(moves, [first] if self.avoided.contains(first)) {
            return false;
        }
        match verdict.score.for_side(self.side) {
            // A slower mate will do, but not one that first throws a piece away.
            Score::Mate(1..) => verdict.good,
            // A long mate may be beyond the coach's search.
            _ if self.must_mate(history) => {
                let has_moves_left = self.mate_in.is_some_and(|most| moves.len().div_ceil(2) < most);
                !has_answer && has_moves_left && verdict.good && played.outcome().is_none()
            }
            _ if !has_answer => verdict.good,
            Score::Cp(cp) if self.record.result == GameResult::won_by(None) => verdict.good && cp >= HOLDING_CP,
            Score::Cp(cp) => cp >= WINNING_CP && verdict.judgement < Some(Judgement::Mistake),
            Score::Mate(_) => false,
        }
    }

    /// Goes on after a right move. Gives nothing if the record ends short of a mate that has to be played out.
    fn follow_record(&self, played: &History<G>, must_mate: bool) -> Option<Ruling> {
        match self.continuation(self.node(played))[..] {
            _ if played.outcome().is_some() => Some(self.solved(played, None)),
            [] => (!must_mate).then(|| self.solved(played, None)),
            [reply, ref rest @ ..] => {
                let replied = after(played, reply);
                Some(if rest.is_empty() && !must_mate || replied.outcome().is_some() {
                    self.solved(&replied, Some(reply))
                } else {
                    Ruling { reply: Some(reply), ..Ruling::new(StepResult::Continues) }
                })
            }
        }
    }

    fn follow_engine(&self, examiner: &mut Examiner, played: &History<G>) -> Option<Ruling> {
        let reply = examiner.best_line(played)?[0];
        let ruling = match after(played, reply).outcome() {
            Some(outcome) => Ruling::solved_if(outcome.winner == Some(self.side)),
            None => Ruling::new(StepResult::Continues),
        };
        Some(Ruling { reply: Some(reply), ..ruling })
    }

    /// The comments come only now, since any of them may give the answer away.
    fn solved(&self, end: &History<G>, reply: Option<Move>) -> Ruling {
        let path = end.moves().iter().scan(NodeId::ROOT, |node, &mv| self.child(*node, mv).inspect(|&it| *node = it));
        let comments = [NodeId::ROOT].into_iter().chain(path).filter_map(|node| comment(&self.record, node));
        let comment = comments.reduce(|first, second| format!("{first}\n{second}"));
        Ruling { reply, comment, ..Ruling::new(StepResult::Solved) }
    }
}
