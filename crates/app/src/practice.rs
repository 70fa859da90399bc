//! Verdicts on single moves, hints, and the puzzles that reviews have made.

use riverrook_coach::{Coach, Hint, Judgement, Language, Puzzle, Settings, Verdict};
use riverrook_library::{Owner, SavedPuzzle};
use riverrook_rules::{Color, Game, GameKind, History, Notate, Notation, with_game};
use serde::{Deserialize, Serialize};

use crate::api::{ErrorCode, Failure, PositionSpec};
use crate::library::page_size;
use crate::review::Voice;
use crate::training::{self, DrillMove, DrillPlace, day_of};
use crate::{App, Desk, Step, Task};

#[derive(Debug, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JudgeRequest {
    pub position: PositionSpec,
    pub r#move: String,
}

/// Says whether a move is as good as the best, and refutes it if it is not.
pub fn judge(
    app: &App,
    JudgeRequest { position, r#move }: JudgeRequest,
    voice: Voice,
) -> Result<Task<Verdict>, Failure> {
    with_game!(position.kind(), G => {
        let (history, notation) = read::<G>(app, &position, voice)?;
        let mv = history.position().read_move_as(&r#move, notation)?;
        Ok(ask(app, history, voice, move |coach, history, _| coach.judge(history, mv, None).map(Step::Done)))
    })
}

pub fn hint(app: &App, position: &PositionSpec, voice: Voice) -> Result<Task<Hint>, Failure> {
    with_game!(position.kind(), G => {
        Ok(ask(app, read::<G>(app, position, voice)?.0, voice, |coach, history, _| coach.hint(history).map(Step::Done)))
    })
}

/// A position with a legal move, and the notation of its moves.
fn read<G: Game>(app: &App, position: &PositionSpec, voice: Voice) -> Result<(History<G>, Notation), Failure> {
    let notation = voice.notation_for(G::KIND)?;
    let history = position.history::<G>(notation, &app.limits)?;
    if history.position().count_moves() == 0 {
        return Err(Failure::new(ErrorCode::GameOver, "the game is over: there is no legal move"));
    }
    Ok((history, notation))
}

/// The `question` gives nothing if the coach runs out of time.
pub(crate) fn ask<G: Game, T>(
    app: &App,
    history: History<G>,
    voice: Voice,
    question: impl FnOnce(Coach, &History<G>, Desk) -> Option<Step<T>> + Send + 'static,
) -> Task<T> {
    let time = app.limits.search_time;
    Task::beginning_with(history, Some(time), move |history, desk| {
        let settings = Settings { signals: desk.signals.clone(), ..Settings::default() };
        let answer = question(Coach { settings, language: voice.language(), notation: voice.notation }, &history, desk);
        answer.ok_or_else(|| Failure::new(ErrorCode::Busy, format!("the coach had no answer in {} s", time.as_secs())))
    })
}

#[derive(Debug, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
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

/// A mistake from a reviewed game. The answer is kept back.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
#[ts(rename = "Puzzle")]
#[schema(as = Puzzle)]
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

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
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

#[derive(Debug, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    /// `null` gives up.
    pub r#move: Option<String>,
    /// After a hint or a wrong try even the right move leaves the puzzle unsolved, so that it comes back.
    #[ts(optional)]
    pub helped: Option<bool>,
    /// The user's date, such as `2024-05-17`, by which the training schedules it. The default is the server's.
    #[ts(optional)]
    pub today: Option<String>,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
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
    attempt: Attempt,
    voice: Voice,
) -> Result<Task<AttemptResult>, Failure> {
    let (exercise, Attempt { r#move, helped, today }) = (app.library.exercise_of_puzzle(owner, id)?, attempt);
    if r#move.is_none() {
        app.library.attempt_exercise(owner, exercise.id, day_of(today.as_deref())?, false)?;
        let puzzle = listed(app.library.puzzle(owner, id)?, voice.notation)?;
        return Ok(Task::Done(AttemptResult { verdict: None, puzzle }));
    }
    let place = DrillPlace { helped: helped == Some(true), ..DrillPlace::default() };
    training::play(app, owner, exercise.id, &DrillMove { place, r#move, today }, voice)?.then(|step| {
        Ok(AttemptResult { verdict: step.verdict, puzzle: step.exercise.puzzle.expect("the exercise is a mistake") })
    })
}

pub(crate) fn position_of(SavedPuzzle { game, puzzle, .. }: &SavedPuzzle) -> PositionSpec {
    let (fen, moves) = (Some(puzzle.start_fen.clone()), Some(puzzle.moves.clone()));
    PositionSpec { game: Some(*game), fen, chess960: Some(false), moves }
}

pub(crate) fn listed(saved: SavedPuzzle, notation: Option<Notation>) -> Result<ListedPuzzle, Failure> {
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
