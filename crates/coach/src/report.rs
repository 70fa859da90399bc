//! A review as people and scripts get it. Scripts rely on these shapes: add fields, but change none.

use riverrook_engine::{EngineGame, Score, WhiteScore};
use riverrook_records::{GameResult, Ply, Record, Tags, Unread, with_record};
use riverrook_rules::{Color, GameKind, Notation};
use serde::Serialize;

use crate::analyst::recent_history;
use crate::explain::{Claim, Mark};
use crate::formulas::{Judgement, START_SCORE, game_accuracy, move_accuracy, win_percent};
use crate::lesson::Lesson;
use crate::review::{Review, Step, Survey};
use crate::words::{Language, Speaker};

/// A game's review, as far as it has got.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Report {
    pub game: GameKind,
    pub chess960: bool,
    #[cfg_attr(feature = "schema", ts(type = "Record<string, string>"), schema(value_type = Object))]
    pub tags: Tags,
    pub result: GameResult,
    pub start_fen: String,
    /// The length of the game. `moves` is shorter if the review is not `done`.
    pub plies: usize,
    pub done: bool,
    /// The engine that made the searches, if it was not the coach's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", ts(optional))]
    pub engine: Option<String>,
    /// White's Win% before the first move, once that has been judged.
    pub start_chances: Option<f64>,
    pub accuracy: Accuracy,
    pub moves: Vec<ReviewedMove>,
    /// What could not be read of the game's text, and so was not reviewed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", ts(as = "Option<Vec<Unread>>", optional))]
    pub unread: Vec<Unread>,
}

/// From 0 to 100. A side that has made no move has none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Accuracy {
    pub white: Option<f64>,
    pub black: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct ReviewedMove {
    /// In coordinates.
    pub r#move: String,
    pub text: String,
    pub number: u16,
    pub side: Color,
    /// After the move, on the scale that the formulas expect.
    pub score: WhiteScore,
    /// White's Win% after the move.
    pub chances: f64,
    /// A null move has none.
    pub accuracy: Option<f64>,
    pub best: Option<String>,
    pub best_text: Option<String>,
    pub judgement: Option<Judgement>,
    /// This and what follows are filled in for a move with a judgement, and for one that throws a piece away.
    pub motifs: Vec<&'static str>,
    pub explanation: Option<String>,
    /// The facts that the explanation puts into words.
    #[cfg_attr(feature = "schema", ts(type = "unknown[]"), schema(value_type = Vec<Object>))]
    pub claims: Vec<Claim>,
    /// To draw on the position after the move.
    pub marks: Vec<Mark>,
    /// Best play after the move.
    pub refutation: Vec<Ply>,
    /// Best play instead of the move.
    pub best_line: Vec<Ply>,
}

impl Review {
    /// The moves judged so far. A game that `notation` does not suit is written in its usual one.
    pub fn report(&self, language: Language, notation: Option<Notation>) -> Report {
        with_record!(&self.record, record => report(record, &self.survey, Speaker::new(language, notation)))
    }
}

fn report<G: EngineGame>(record: &Record<G>, survey: &Survey, speaker: Speaker<G>) -> Report {
    let game = record.history();
    let steps = survey.steps(&game);
    let start_score = steps.first().map_or(START_SCORE, |step| step.before.score);
    let scores = [start_score].into_iter().chain(steps.iter().map(|step| step.after.score));
    let chances = Vec::from_iter(scores.zip(game.positions()).map(|(score, it)| white_chances(score, it.turn())));
    let [white, black] = Color::ALL.map(|side| {
        let own = steps.iter().enumerate().filter(|&(ply, _)| game.positions()[ply].turn() == side);
        let moves = Vec::from_iter(own.filter_map(|(ply, step)| Some((ply, accuracy(step)?))));
        game_accuracy(&chances, &moves).map(rounded)
    });
    let moves = steps.iter().enumerate().map(|(ply, step)| {
        let (before, after) = (&game.positions()[ply], &game.positions()[ply + 1]);
        let write = |mv, notation| before.write_move(mv, notation);
        let mut reviewed = ReviewedMove {
            r#move: write(step.mv, Notation::Coordinate),
            text: write(step.mv, speaker.notation),
            number: before.move_number(),
            side: before.turn(),
            score: step.after.score.for_white(after.turn()),
            chances: rounded(chances[ply + 1]),
            accuracy: accuracy(step).map(rounded),
            best: step.before.best().map(|best| write(best, Notation::Coordinate)),
            best_text: step.before.best().map(|best| write(best, speaker.notation)),
            judgement: step.judgement(),
            motifs: Vec::new(),
            explanation: None,
            claims: Vec::new(),
            marks: Vec::new(),
            refutation: Vec::new(),
            best_line: Vec::new(),
        };
        if let Some(Lesson { explanation, motifs }) = Lesson::of(&recent_history(&game, ply), step) {
            reviewed.motifs = motifs;
            reviewed.explanation = Some(speaker.explain(&explanation));
            reviewed.marks = explanation.marks();
            reviewed.refutation = Ply::line(after, explanation.refutation.shown(), speaker.notation);
            reviewed.best_line = Ply::line(before, explanation.best.shown(), speaker.notation);
            reviewed.claims = explanation.claims();
        }
        reviewed
    });
    Report {
        game: G::KIND,
        chess960: game.start().is_chess960(),
        tags: record.tags.clone(),
        result: record.result,
        start_fen: game.start().explicit_fen(),
        plies: game.moves().len(),
        done: steps.len() == game.moves().len(),
        engine: survey.engine.clone(),
        start_chances: (!steps.is_empty()).then(|| rounded(chances[0])),
        accuracy: Accuracy { white, black },
        moves: moves.collect(),
        unread: record.unread(),
    }
}

fn accuracy(step: &Step) -> Option<f64> {
    (!step.mv.is_null()).then(|| move_accuracy(step.loss()))
}

fn white_chances(score: Score, turn: Color) -> f64 {
    turn.pick(win_percent(score), 100.0 - win_percent(score))
}

fn rounded(percent: f64) -> f64 {
    (100.0 * percent).round() / 100.0
}
