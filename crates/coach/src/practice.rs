//! Practice: a verdict on one move, hints, and the puzzles that a review yields.

use riverrook_engine::{EngineGame, Score, WhiteScore};
use riverrook_records::{Ply, with_record};
use riverrook_rules::{Color, History, Move, Notation};
use serde::Serialize;

use crate::analyst::{Analyst, Look, Settings, recent_history};
use crate::explain::{Account, Explanation, Mark};
use crate::formulas::Judgement;
use crate::lesson::Lesson;
use crate::review::{Review, Step, Survey};
use crate::words::{Language, Speaker};

/// What the coach thinks of a move. It never gives the best one away.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Verdict {
    pub r#move: String,
    pub text: String,
    /// The move is as good as the best.
    pub good: bool,
    pub judgement: Option<Judgement>,
    /// After the move.
    pub score: WhiteScore,
    /// Why the move is not good, or that a good one is a slower mate.
    pub explanation: Option<String>,
    pub motifs: Vec<&'static str>,
    /// To draw on the position after the move.
    pub marks: Vec<Mark>,
    pub refutation: Vec<Ply>,
}

/// Help in three steps: the idea, the piece, the move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Hint {
    pub idea: String,
    pub piece: String,
    pub square: String,
    pub r#move: String,
    pub text: String,
    pub line: Vec<Ply>,
}

/// A mistake to practise. Any good move solves it, of which `answer` is one. Moves are in coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The number of moves of the game before the mistake.
    pub ply: u32,
    /// The position is `moves` from here, which are as many as a repetition could span, and at least the last.
    pub start_fen: String,
    pub moves: Vec<String>,
    pub fen: String,
    pub played: String,
    pub answer: String,
    pub judgement: Judgement,
}

/// Answers questions about single positions. Each method gives nothing if the settings' signals stop it.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    pub settings: Settings,
    pub language: Language,
    pub notation: Option<Notation>,
}

impl Coach {
    /// Judges a legal move as a review would. A known `answer` is always accepted.
    pub fn judge<G: EngineGame>(&self, history: &History<G>, mv: Move, answer: Option<Move>) -> Option<Verdict> {
        let (history, mut analyst) = (recent_history(history, history.moves().len()), Analyst::new(&self.settings));
        let mut step = Survey::of_move(&mut analyst, &history, Some(mv))?;
        // A move is not refused for falling short of a score that the best move does not keep either.
        if let Some(best) = answer.or(step.before.best()).filter(|_| step.judgement().is_some()) {
            let mut line = history.clone();
            line.push(best).ok()?;
            let standard = analyst.look(recent_history(&line, line.moves().len()), Look::Close)?.score_for_mover();
            if best == mv || Judgement::of(standard, step.after.score_for_mover()).is_none() {
                step.before = step.after.preceded_by(mv);
            }
        }

        let (speaker, position) = (Speaker::new(self.language, self.notation), history.position());
        let lesson = if answer == Some(mv) { None } else { Lesson::of(&history, &step) };
        let (explanation, motifs) = lesson.map(|lesson| (lesson.explanation, lesson.motifs)).unzip();
        let refute = |it: &Explanation<G>| Ply::line(&position.after(mv), it.refutation.shown(), speaker.notation);
        let slower_mate = match (step.before.score, step.after.score_for_mover()) {
            (Score::Mate(fastest @ 1..), Score::Mate(moves)) if moves > fastest => Some(speaker.slower_mate(fastest)),
            _ => None,
        };
        let refuted = explanation.as_ref().map(|explanation| speaker.refute(explanation));
        Some(Verdict {
            r#move: position.write_move(mv, Notation::Coordinate),
            text: position.write_move(mv, speaker.notation),
            good: explanation.is_none(),
            judgement: step.judgement(),
            score: step.after.score.for_white(!position.turn()),
            explanation: [refuted, slower_mate]
                .into_iter()
                .flatten()
                .reduce(|first, second| format!("{first} {second}")),
            motifs: motifs.unwrap_or_default(),
            marks: explanation.as_ref().map(Explanation::refutation_marks).unwrap_or_default(),
            refutation: explanation.as_ref().map(refute).unwrap_or_default(),
        })
    }

    /// Also gives nothing if there is no legal move.
    pub fn hint<G: EngineGame>(&self, history: &History<G>) -> Option<Hint> {
        let history = recent_history(history, history.moves().len());
        // The engine's choice is checked as a review checks it, or a hint could be the very move that was marked.
        let finding = Survey::of_move(&mut Analyst::new(&self.settings), &history, None)?.before;
        let (speaker, position, mv) = (Speaker::new(self.language, self.notation), history.position(), finding.best()?);
        let account = Account::of_best(&history, &finding);
        Some(Hint {
            idea: speaker.idea(&account),
            piece: speaker.piece_to_move(position, mv),
            square: mv.from().name::<G>(),
            r#move: position.write_move(mv, Notation::Coordinate),
            text: position.write_move(mv, speaker.notation),
            line: Ply::line(position, account.shown(), speaker.notation),
        })
    }
}

impl Review {
    /// The mistakes and blunders of `sides` so far.
    #[doc(hidden)]
    pub fn puzzles(&self, sides: &[Color]) -> Vec<Puzzle> {
        with_record!(&self.record, record => puzzles(&self.survey, &record.history(), sides))
    }

    /// The move after `ply` others, however small its fault.
    #[doc(hidden)]
    pub fn puzzle_at(&self, ply: usize) -> Option<Puzzle> {
        with_record!(&self.record, record => {
            let game = record.history();
            puzzle(&game, ply, self.survey.steps(&game).get(ply)?)
        })
    }
}

fn puzzles<G: EngineGame>(survey: &Survey, game: &History<G>, sides: &[Color]) -> Vec<Puzzle> {
    let is_wanted = |(ply, step): &(usize, Step)| {
        sides.contains(&game.positions()[*ply].turn()) && step.judgement() >= Some(Judgement::Mistake)
    };
    let steps = survey.steps(game).into_iter().enumerate();
    steps.filter(is_wanted).filter_map(|(ply, step)| puzzle(game, ply, &step)).collect()
}

fn puzzle<G: EngineGame>(game: &History<G>, ply: usize, step: &Step) -> Option<Puzzle> {
    let history = recent_history(game, ply);
    let position = history.position();
    Some(Puzzle {
        ply: ply as u32,
        start_fen: history.start().explicit_fen(),
        moves: riverrook_rules::notation::write_moves(history.start(), history.moves(), Notation::Coordinate),
        fen: position.explicit_fen(),
        played: position.write_move(step.mv, Notation::Coordinate),
        answer: position.write_move(step.before.best()?, Notation::Coordinate),
        judgement: step.judgement().unwrap_or(Judgement::Inaccuracy),
    })
}
