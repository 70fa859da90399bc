//! `riverrook library train drill`

use std::collections::HashSet;
use std::io::{self, Write};

use riverrook_app::App;
use riverrook_app::api::{ErrorCode, Position};
use riverrook_app::review::Voice;
use riverrook_app::training::{self, Drill, DrillMove, DrillStep, ExerciseKind, Goal, StepResult, TrainingQuery};
use riverrook_coach::Language;
use riverrook_engine::Signals;
use riverrook_rules::diagram::Diagram;
use riverrook_rules::{Color, Game, GameKind, Notation, with_game};

use super::{HOME, printable};
use crate::output;

const HELP: &str = "Type a move, or solution, skip or quit.";

#[derive(Debug, clap::Args)]
#[group(id = "DrillArgs")]
pub struct Args {
    /// Only this game's exercises
    #[arg(long)]
    game: Option<GameKind>,
    /// Only this kind: mistake, problem, repertoire or ending
    #[arg(long)]
    kind: Option<ExerciseKind>,
    /// Only this deck's
    #[arg(long)]
    deck: Option<i64>,
    /// Go beyond today's limit on new exercises
    #[arg(long)]
    more: bool,
    /// How moves are written, in the game that it suits
    #[arg(long)]
    notation: Option<Notation>,
    /// The language of the coach's explanations
    #[arg(long)]
    language: Option<Language>,
}

enum End {
    Finished,
    Skipped,
    Quit,
}

impl Args {
    pub fn run(self, app: &App, query: &TrainingQuery) -> anyhow::Result<()> {
        let Self { game, kind, deck, more, .. } = self;
        let (query, mut skipped) =
            (TrainingQuery { game, kind, deck, more: Some(more), ..query.clone() }, HashSet::new());
        output::say(HELP);
        loop {
            let training = training::whole_overview(&app.library, HOME, &query)?;
            let Some(&id) = training.queue.iter().find(|id| !skipped.contains(*id)) else { return Ok(()) };
            writeln!(io::stdout(), "\n{} to go.", training.due.saturating_sub(skipped.len()))?;
            match self.drill(app, id, &training.today)? {
                End::Finished => {}
                End::Skipped => _ = skipped.insert(id),
                End::Quit => return Ok(()),
            }
        }
    }

    fn drill(&self, app: &App, id: i64, today: &str) -> anyhow::Result<End> {
        let game = app.library.exercise(HOME, id)?.game;
        let voice = Voice { language: self.language, notation: self.notation.filter(|it| it.suits(game)) };
        let (mut exercise, mut out, signals) =
            (training::open(app, HOME, id, voice)?, io::stdout(), Signals::default());
        writeln!(out, "{}", printable(&exercise.title))?;
        draw(&exercise.position, voice)?;
        writeln!(out, "{} to move. {}", game.side_name(exercise.position.turn), task(&exercise))?;
        loop {
            write!(out, "> ").and_then(|()| out.flush())?;
            let Some(line) = io::stdin().lines().next().transpose()? else { return Ok(End::Quit) };
            let place = exercise.place.clone();
            let request = DrillMove { place, r#move: Some(line.trim().into()), today: Some(today.into()) };
            let played = match line.trim() {
                "" => continue,
                "help" | "hint" | "?" => {
                    writeln!(out, "{HELP}")?;
                    continue;
                }
                "quit" => return Ok(End::Quit),
                "skip" => return Ok(End::Skipped),
                "solution" => {
                    let solution = training::solution(app, HOME, id, &request, voice)?.finish(app, HOME, &signals)?;
                    let texts = Vec::from_iter(solution.line.iter().map(|ply| ply.text.as_str()));
                    writeln!(out, "Solution: {}", texts.join(" "))?;
                    exercise = solution.exercise;
                    continue;
                }
                _ => training::play(app, HOME, id, &request, voice),
            };
            let step = match played {
                Err(fault) if matches!(fault.code, ErrorCode::IllegalMove | ErrorCode::AmbiguousMove) => {
                    writeln!(out, "{}", printable(&fault.error))?;
                    continue;
                }
                played => played?.finish(app, HOME, &signals)?,
            };
            writeln!(out, "{}", printable(&remarks(&step).join(" ")))?;
            match step.result {
                StepResult::Solved => return Ok(End::Finished),
                StepResult::Continues => draw(&step.exercise.position, voice)?,
                StepResult::Wrong => {}
            }
            exercise = step.exercise;
        }
    }
}

fn draw(position: &Position, voice: Voice) -> anyhow::Result<()> {
    let diagram = Diagram { colored: output::is_colored(), flipped: position.turn == Color::Black, last_move: None };
    let notation = voice.notation_for(position.game)?;
    let board = with_game!(position.game, G => diagram.draw_for(&G::from_fen(&position.fen)?, notation));
    write!(output::stdout(), "{board}")?;
    Ok(position.moves.last().map_or(Ok(()), |last| writeln!(io::stdout(), "Last move: {}", last.text))?)
}

fn task(Drill { kind, puzzle, goal, goal_moves, .. }: &Drill) -> String {
    let moves = goal_moves.unwrap_or_default();
    match (puzzle, goal) {
        (Some(puzzle), _) => format!("Find a better move than {}.", puzzle.played),
        (_, Some(Goal::Mate)) => format!("Mate in {moves}."),
        (_, Some(Goal::Win)) => "Win.".into(),
        (_, Some(Goal::Draw)) => format!("Hold the draw for {moves} moves."),
        _ if *kind == ExerciseKind::Repertoire => "Play your repertoire's move.".into(),
        _ => "Find the best move.".into(),
    }
}

fn remarks(
    DrillStep { result, played, reply, alternative, verdict, comment, exercise, .. }: &DrillStep,
) -> Vec<String> {
    let judged = match (result, exercise.kind, exercise.goal) {
        (StepResult::Wrong, ExerciseKind::Ending, Some(Goal::Draw)) => "lets the draw slip",
        (StepResult::Wrong, ExerciseKind::Ending, _) => "lets the win slip",
        (StepResult::Wrong, ExerciseKind::Repertoire, _) => "is not in your repertoire",
        (StepResult::Wrong, ..) => "is not it",
        _ if *alternative => "is right too",
        _ => "is right",
    };
    let ending = match result {
        StepResult::Wrong => Some("Try again.".into()),
        StepResult::Continues => None,
        StepResult::Solved if exercise.place.helped => Some("Solved with help, so it comes back today.".into()),
        StepResult::Solved => exercise.due.as_ref().map(|due| format!("Solved. It comes back on {due}.")),
    };
    let reply = reply.as_ref().map(|reply| format!("The reply is {}.", reply.text));
    let explanation = verdict.as_ref().and_then(|verdict| verdict.explanation.clone());
    [Some(format!("{} {judged}.", played.text)), explanation, reply, comment.clone(), ending]
        .into_iter()
        .flatten()
        .collect()
}
