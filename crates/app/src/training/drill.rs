//! One exercise: opens it, takes its moves, and tells its solution.

use riverrook_coach::Verdict;
use riverrook_engine::EngineGame;
use riverrook_library::training::{Day, ExerciseKind, SavedExercise};
use riverrook_library::{Error, Owner};
use riverrook_records::Ply;
use riverrook_rules::notation::write_moves;
use riverrook_rules::{History, Move, Notate, Notation, with_game};
use serde::{Deserialize, Serialize};

use super::calendar::{date_of, day_of};
use super::decks::title_of;
use super::endings::{Ending, MOVES_TO_HOLD};
use super::examiner::{Examiner, Ruling, after};
use super::problem::Problem;
use super::repertoire::{Choice, read_repertoire};
use crate::api::{ErrorCode, Failure, Position};
use crate::outcome::Outcome;
use crate::practice::{self, ListedPuzzle};
use crate::review::Voice;
use crate::{App, Step, Task};

/// An engine's line is shown this far.
const LINE_PLIES: usize = 12;

wire! {
    /// How far an exercise has been played. Each answer gives the next.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct DrillPlace {
        /// Chooses an ending's position. The default changes with every attempt.
        pub seed: Option<u32>,
        /// The user's moves and the replies.
        pub moves: Vec<String>,
        /// There has been a hint or a wrong move, so the exercise stays due even if it is finished.
        pub helped: bool,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Goal {
        Mate,
        Win,
        Draw,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum StepResult {
        /// The move is taken back, and another can be tried.
        Wrong,
        Continues,
        Solved,
    }
}

#[derive(Debug, Default, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DrillMove {
    #[serde(default)]
    pub place: DrillPlace,
    /// In any notation. A request for the solution has none.
    #[ts(optional)]
    pub r#move: Option<String>,
    /// The user's date, such as `2024-05-17`. The default is the server's.
    #[ts(optional)]
    pub today: Option<String>,
}

/// An exercise, without its answer.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Drill {
    pub id: i64,
    pub kind: ExerciseKind,
    pub title: String,
    pub game_id: Option<i64>,
    /// Of a mistake.
    pub puzzle: Option<ListedPuzzle>,
    pub ending: Option<Ending>,
    /// Without one, the task is the best move, or that of the repertoire.
    pub goal: Option<Goal>,
    /// The user's moves in all: to mate, or for which to hold the draw.
    pub goal_moves: Option<usize>,
    /// Its moves begin with those that led to the exercise.
    pub position: Position,
    pub place: DrillPlace,
    pub attempts: u32,
    /// The date on which it comes back, unless it is new.
    pub due: Option<String>,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct DrillStep {
    pub result: StepResult,
    pub played: Ply,
    /// After a wrong move, this is what refutes it.
    pub reply: Option<Ply>,
    /// If the game ends with the move or the reply.
    pub outcome: Option<Outcome>,
    /// The move is accepted, though the record has another.
    pub alternative: bool,
    /// If the coach was asked, and has something to say.
    pub verdict: Option<Verdict>,
    /// The record's comments, once it is solved.
    pub comment: Option<String>,
    pub exercise: Drill,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct DrillSolution {
    pub line: Vec<Ply>,
    pub exercise: Drill,
}

pub fn open(app: &App, owner: &Owner, id: i64, voice: Voice) -> Result<Drill, Failure> {
    let saved = app.library.exercise(owner, id)?;
    with_game!(saved.game, G => {
        let (sitting, history) = Sitting::<G>::new(app, owner, saved, &DrillMove::default(), voice)?;
        sitting.describe(app, owner, &history)
    })
}

/// Judges a move and answers it. A wrong move counts as a failed attempt, and the last right one as a finished one.
pub fn play(app: &App, owner: &Owner, id: i64, request: &DrillMove, voice: Voice) -> Result<Task<DrillStep>, Failure> {
    let saved = app.library.exercise(owner, id)?;
    let text = request.r#move.as_deref().ok_or_else(|| Failure::bad_request("the move is missing"))?;
    with_game!(saved.game, G => {
        let (sitting, history) = Sitting::<G>::new(app, owner, saved, request, voice)?;
        let mv = history.position().read_move_as(text, sitting.notation)?;
        sitting.play(app, owner, history, mv, voice)
    })
}

/// Tells how to go on, which counts as a failed attempt.
pub fn solution(
    app: &App,
    owner: &Owner,
    id: i64,
    request: &DrillMove,
    voice: Voice,
) -> Result<Task<DrillSolution>, Failure> {
    let saved = app.library.exercise(owner, id)?;
    with_game!(saved.game, G => {
        let (sitting, history) = Sitting::<G>::new(app, owner, saved, request, voice)?;
        sitting.solution(app, owner, history, voice)
    })
}

enum Content<G> {
    /// The answer is accepted whatever the engine now thinks of it.
    Mistake {
        answer: Option<Move>,
    },
    Problem(Problem<G>),
    Repertoire(Choice<G>),
    Ending(Ending),
}

/// An exercise for the length of one request.
struct Sitting<G> {
    saved: SavedExercise,
    content: Content<G>,
    title: String,
    /// The number of moves that led to it.
    lead_in: usize,
    seed: u32,
    helped: bool,
    today: Option<String>,
    notation: Notation,
}

impl<G: EngineGame> Sitting<G> {
    fn new(
        app: &App,
        owner: &Owner,
        saved: SavedExercise,
        DrillMove { place, today, .. }: &DrillMove,
        voice: Voice,
    ) -> Result<(Self, History<G>), Failure> {
        let notation = voice.notation_for(G::KIND)?;
        let seed = place.seed.unwrap_or((saved.id as u32).wrapping_mul(1 << 16).wrapping_add(saved.attempts));
        let (content, mut history, title) = Content::<G>::read(app, owner, &saved, seed)?;
        let lead_in = history.moves().len();
        if !place.moves.is_empty() {
            if matches!(content, Content::Mistake { .. } | Content::Repertoire(_)) {
                return Err(Failure::new(ErrorCode::GameOver, "this exercise is over after one move"));
            } else if place.moves.len() % 2 == 1 {
                return Err(Failure::new(ErrorCode::NotYourTurn, "the moves must end with the opponent's reply"));
            }
            app.limits.check_plies(place.moves.len())?;
        }
        for text in &place.moves {
            history.push(history.position().read_move_as(text, notation)?).map_err(Failure::internal)?;
        }
        if history.position().count_moves() == 0 {
            return Err(Failure::new(ErrorCode::GameOver, "the game is over: there is no legal move"));
        }
        Ok((
            Self { saved, content, title, lead_in, seed, helped: place.helped, today: today.clone(), notation },
            history,
        ))
    }

    fn play(
        self,
        app: &App,
        owner: &Owner,
        history: History<G>,
        mv: Move,
        voice: Voice,
    ) -> Result<Task<DrillStep>, Failure> {
        let today = day_of(self.today.as_deref())?;
        let ruling = match &self.content {
            Content::Problem(problem) => problem.rule_at_once(&history, mv),
            Content::Repertoire(choice) => Some(choice.rule(mv)),
            Content::Mistake { .. } | Content::Ending(_) => None,
        };
        if let Some(ruling) = ruling {
            return self.step(app, owner, &history, (mv, ruling), today).map(Task::Done);
        }
        Ok(practice::ask(app, history, voice, move |coach, history, desk| {
            let ruling = self.content.rule(&mut Examiner { coach, engines: desk.engines }, history, mv)?;
            let history = history.clone();
            Some(Step::library(move |app, owner| self.step(app, owner, &history, (mv, ruling), today).map(Step::Done)))
        }))
    }

    fn step(
        mut self,
        app: &App,
        owner: &Owner,
        history: &History<G>,
        (mv, ruling): (Move, Ruling),
        today: Day,
    ) -> Result<DrillStep, Failure> {
        let Ruling { result, verdict, reply, comment, is_alternative } = ruling;
        self.helped |= result == StepResult::Wrong;
        if result != StepResult::Continues {
            self.saved = app.library.attempt_exercise(owner, self.saved.id, today, !self.helped)?;
        }
        let played = after(history, mv);
        let end = reply.map_or_else(|| played.clone(), |reply| after(&played, reply));
        Ok(DrillStep {
            result,
            played: Ply::new(history.position(), mv, self.notation),
            reply: reply.map(|reply| Ply::new(played.position(), reply, self.notation)),
            outcome: end.outcome().map(Into::into),
            alternative: is_alternative,
            verdict,
            comment,
            exercise: self.describe(app, owner, if result == StepResult::Wrong { history } else { &end })?,
        })
    }

    fn solution(
        self,
        app: &App,
        owner: &Owner,
        history: History<G>,
        voice: Voice,
    ) -> Result<Task<DrillSolution>, Failure> {
        let today = day_of(self.today.as_deref())?;
        let recorded = match &self.content {
            Content::Problem(problem) => problem.solution(&history),
            Content::Repertoire(choice) => choice.solution(),
            Content::Mistake { .. } | Content::Ending(_) => Vec::new(),
        };
        if !recorded.is_empty() {
            let line = Ply::line(history.position(), &recorded, self.notation);
            return self.give_up(app, owner, &history, line, today).map(Task::Done);
        }
        Ok(practice::ask(app, history, voice, move |coach, history, desk| {
            // Where the coach will judge the move, it also names it.
            let line = if matches!(self.content, Content::Ending(_)) {
                let line = Examiner { coach, engines: desk.engines }.best_line(history)?;
                Ply::line(history.position(), &line[..line.len().min(LINE_PLIES)], self.notation)
            } else {
                let hint = coach.hint(history)?;
                let first = history.position().read_move(&hint.r#move).ok()?;
                if hint.line.is_empty() { Ply::line(history.position(), &[first], self.notation) } else { hint.line }
            };
            let history = history.clone();
            Some(Step::library(move |app, owner| self.give_up(app, owner, &history, line, today).map(Step::Done)))
        }))
    }

    fn give_up(
        mut self,
        app: &App,
        owner: &Owner,
        history: &History<G>,
        line: Vec<Ply>,
        today: Day,
    ) -> Result<DrillSolution, Failure> {
        (self.saved, self.helped) = (app.library.attempt_exercise(owner, self.saved.id, today, false)?, true);
        Ok(DrillSolution { line, exercise: self.describe(app, owner, history)? })
    }

    fn describe(self, app: &App, owner: &Owner, history: &History<G>) -> Result<Drill, Failure> {
        let SavedExercise { id, kind, subject, game_id, attempts, memory, .. } = self.saved;
        let (ending, goal, goal_moves) = match self.content {
            Content::Problem(Problem { mate_in, .. }) => (None, mate_in.map(|_| Goal::Mate), mate_in),
            Content::Ending(it) => (Some(it), Some(it.goal), (it.goal == Goal::Draw).then_some(MOVES_TO_HOLD)),
            Content::Mistake { .. } | Content::Repertoire(_) => (None, None, None),
        };
        let puzzle = (kind == ExerciseKind::Mistake).then(|| app.library.puzzle(owner, subject)).transpose()?;
        let (start, played) = (&history.positions()[self.lead_in], &history.moves()[self.lead_in..]);
        let moves = write_moves(start, played, Notation::Coordinate);
        Ok(Drill {
            id,
            kind,
            title: self.title,
            game_id,
            puzzle: puzzle.map(|puzzle| practice::listed(puzzle, Some(self.notation))).transpose()?,
            ending,
            goal,
            goal_moves,
            position: Position::new(history, self.notation),
            place: DrillPlace { seed: Some(self.seed), moves, helped: self.helped },
            attempts,
            due: memory.map(|memory| date_of(memory.due())),
        })
    }
}

impl<G: EngineGame> Content<G> {
    /// Also gives the position that is set, and a title.
    fn read(app: &App, owner: &Owner, saved: &SavedExercise, seed: u32) -> Result<(Self, History<G>, String), Failure> {
        let library = &app.library;
        let Some(game_id) = saved.game_id else {
            let ending = Ending::numbered(saved.subject)?;
            return Ok((Self::Ending(ending), History::new(ending.generate(seed)?), ending.title.into()));
        };
        let mut summary = library.summary(owner, game_id)?;
        if saved.kind == ExerciseKind::Mistake {
            let puzzle = library.puzzle(owner, saved.subject)?;
            let history = practice::position_of(&puzzle).history::<G>(Notation::Coordinate, &app.limits)?;
            let answer = history.position().read_move(&puzzle.puzzle.answer).ok();
            summary.title.take_if(|_| !summary.white.is_empty() && !summary.black.is_empty());
            return Ok((Self::Mistake { answer }, history, title_of(&summary)));
        }
        let record = library.get(owner, game_id)?.record.into_game::<G>().ok_or(Error::NoExercise(saved.id))?;
        if saved.kind == ExerciseKind::Problem {
            let (problem, history) = Problem::new(record);
            return Ok((Self::Problem(problem), history, title_of(&summary)));
        }
        read_repertoire(library, owner)?;
        let (choice, history) =
            Choice::find(library, owner, record, saved.subject)?.ok_or(Error::NoExercise(saved.id))?;
        Ok((Self::Repertoire(choice), history, title_of(&summary)))
    }

    fn rule(&self, examiner: &mut Examiner, history: &History<G>, mv: Move) -> Option<Ruling> {
        match self {
            Self::Mistake { answer } => {
                let verdict = examiner.coach.judge(history, mv, *answer)?;
                let ruling = Ruling::solved_if(verdict.good);
                Some(Ruling { verdict: Some(verdict), ..ruling })
            }
            Self::Problem(problem) => problem.rule(examiner, history, mv),
            Self::Repertoire(choice) => Some(choice.rule(mv)),
            Self::Ending(ending) => ending.rule(examiner, history, mv),
        }
    }
}
