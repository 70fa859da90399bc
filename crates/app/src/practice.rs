//! Verdicts on single moves, hints, and the puzzles that reviews have made.

use std::time::Duration;

use riverrook_coach::{Coach, Hint, Judgement, Language, Puzzle, Settings, Verdict};
use riverrook_engine::{EngineGame, Signals};
use riverrook_library::{Owner, SavedPuzzle};
use riverrook_rules::{Color, Game, GameKind, History, Notate, Notation, with_game};
use serde::{Deserialize, Serialize};

use crate::api::{ErrorCode, Failure, PositionSpec};
use crate::library::page_size;
use crate::review::Voice;
use crate::{App, Limits};

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct JudgeRequest {
    pub position: PositionSpec,
    pub r#move: String,
}

/// A position with a legal move, to ask the coach about. Making one is quick, and answering it takes a search.
#[derive(Debug)]
pub struct Question<G: Game> {
    pub history: History<G>,
    language: Language,
    notation: Notation,
    search_time: Duration,
}

impl<G: EngineGame> Question<G> {
    pub fn new(position: &PositionSpec, voice: Voice, limits: &Limits) -> Result<Self, Failure> {
        let notation = voice.notation_for(G::KIND)?;
        let history = position.history::<G>(notation, limits)?;
        if history.position().count_moves() == 0 {
            return Err(Failure::new(ErrorCode::GameOver, "the game is over: there is no legal move"));
        }
        Ok(Self { history, language: voice.language(), notation, search_time: limits.search_time })
    }

    /// Judges a move. A puzzle's `answer` is accepted whatever the engine now thinks of it.
    pub fn judge(&self, text: &str, answer: Option<&str>, signals: &Signals) -> Result<Verdict, Failure> {
        let position = self.history.position();
        let mv = position.read_move_as(text, self.notation)?;
        let answer = answer.and_then(|answer| position.read_move(answer).ok());
        self.coach(signals).judge(&self.history, mv, answer).ok_or_else(|| self.too_slow())
    }

    pub fn hint(&self, signals: &Signals) -> Result<Hint, Failure> {
        self.coach(signals).hint(&self.history).ok_or_else(|| self.too_slow())
    }

    fn coach(&self, signals: &Signals) -> Coach {
        let settings = Settings { signals: signals.clone(), ..Settings::default() };
        Coach { settings, language: self.language, notation: Some(self.notation) }
    }

    fn too_slow(&self) -> Failure {
        Failure::new(ErrorCode::Busy, format!("the coach had no answer in {} s", self.search_time.as_secs()))
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct PuzzleQuery {
    pub game: Option<GameKind>,
    /// 50 by default, and 500 at most.
    pub limit: Option<u32>,
    /// Used for the puzzles of the game that it suits.
    pub notation: Option<Notation>,
    /// Taken, as on the coach's other routes, though a puzzle has no sentence.
    pub language: Option<Language>,
}

/// A mistake with one clear answer, from a reviewed game. The answer is kept back.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "Puzzle"), schema(as = Puzzle))]
pub struct ListedPuzzle {
    pub id: i64,
    pub game_id: i64,
    /// The mistake's index in the game's moves.
    pub ply: u32,
    /// Its moves are the game's last few, and at least one if there was any.
    pub position: PositionSpec,
    pub game: GameKind,
    pub fen: String,
    pub side: Color,
    /// The mistake's text.
    pub played: String,
    pub judgement: Judgement,
    pub white: String,
    pub black: String,
    pub attempts: u32,
    pub solved: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct PuzzleList {
    /// The unsolved first, and among them the one that has gone longest untried.
    pub puzzles: Vec<ListedPuzzle>,
    pub unsolved: u32,
    pub solved: u32,
}

pub fn puzzles(app: &App, owner: &Owner, query: &PuzzleQuery) -> Result<PuzzleList, Failure> {
    let found = app.library.puzzles(owner, query.game, page_size(query.limit)?)?;
    let puzzles = found.puzzles.into_iter().map(|puzzle| listed(puzzle, query.notation)).collect::<Result<_, _>>()?;
    Ok(PuzzleList { puzzles, unsolved: found.unsolved, solved: found.solved })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    /// `null` gives up.
    pub r#move: Option<String>,
    /// After a hint or a wrong try even the right move leaves the puzzle unsolved, so that it comes back.
    #[cfg_attr(feature = "schema", ts(optional))]
    pub helped: Option<bool>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct AttemptResult {
    /// `null` if there was no move.
    pub verdict: Option<Verdict>,
    pub puzzle: ListedPuzzle,
}

/// Any move that is as good as the answer solves a puzzle, unless it came with help. Giving up takes no search.
pub fn attempt(
    app: &App,
    owner: &Owner,
    id: i64,
    attempt: &Attempt,
    voice: Voice,
    signals: &Signals,
) -> Result<AttemptResult, Failure> {
    let saved = app.library.puzzle(owner, id)?;
    let verdict = match &attempt.r#move {
        Some(text) => with_game!(saved.game, G => {
            let question = Question::<G>::new(&position_of(&saved), voice, &app.limits)?;
            Some(question.judge(text, Some(&saved.puzzle.answer), signals)?)
        }),
        None => None,
    };
    let solved = verdict.as_ref().is_some_and(|verdict| verdict.good) && attempt.helped != Some(true);
    let puzzle = listed(app.library.attempt_puzzle(owner, id, solved)?, voice.notation)?;
    Ok(AttemptResult { verdict, puzzle })
}

fn position_of(SavedPuzzle { game, puzzle, .. }: &SavedPuzzle) -> PositionSpec {
    let (fen, moves) = (Some(puzzle.start_fen.clone()), Some(puzzle.moves.clone()));
    PositionSpec { game: Some(*game), fen, chess960: Some(false), moves }
}

fn listed(saved: SavedPuzzle, notation: Option<Notation>) -> Result<ListedPuzzle, Failure> {
    let position = position_of(&saved);
    let SavedPuzzle { id, game_id, game, white, black, attempts, solved, puzzle } = saved;
    let Puzzle { ply, fen, played, judgement, .. } = puzzle;
    let notation = notation.filter(|notation| notation.suits(game)).unwrap_or(Notation::default_for(game));
    let (side, played) = with_game!(game, G => {
        let board = G::from_fen(&fen).map_err(Failure::internal)?;
        (board.turn(), board.write_move(board.read_move(&played).map_err(Failure::internal)?, notation))
    });
    Ok(ListedPuzzle { id, game_id, ply, position, game, fen, side, played, judgement, white, black, attempts, solved })
}
