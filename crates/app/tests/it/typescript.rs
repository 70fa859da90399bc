//! Keeps the page's types equal to the server's. With `UPDATE_TYPES=1` the test rewrites them.

use std::{env, fs};

use riverrook_app::api::*;
use riverrook_app::game::{Action, ActionRequest, GameState, MoveReport, NewGame, Seat};
use riverrook_app::levels::{Levels, RatedLevel};
use riverrook_app::library::{self, GameQuery, ImportReport, collections};
use riverrook_app::matches::{self, MatchRequest, MatchUpdate};
use riverrook_app::outcome::{Outcome, Reason};
use riverrook_app::player::Player;
use riverrook_app::practice::{Attempt, AttemptResult, JudgeRequest, ListedPuzzle, PuzzleList};
use riverrook_app::records::{GameRecord, ReadRecord, RecordNode};
use riverrook_app::report;
use riverrook_app::review::{ReviewFormat, StoredReview, batch};
use riverrook_app::training;
use riverrook_app::{analysis, lab, position};
use riverrook_arena::TimeControl;
use riverrook_coach::{Accuracy, Hint, Judgement, Language, Mark, ReviewedMove, Verdict};
use riverrook_engine::WhiteScore;
use riverrook_library::{GameList, GameSummary, Opening};
use riverrook_records::{Cause, Format, GameResult, Ply, Unread, Wing};
use riverrook_rules::{Color, GameKind, Notation};
use ts_rs::{Config, TS};

fn declaration<T: TS>() -> String {
    let config = Config::new().with_large_int("number");
    format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config))
}

macro_rules! declarations {
    ($($name:ty)*) => { [$(declaration::<$name>()),*].concat() };
}

#[test]
fn the_pages_types_are_current() {
    let types = declarations! {
        ServerInfo riverrook_app::engines::AdviserInfo Failure ErrorCode
        GameKind Color Notation GameResult PositionSpec Position Ply LegalMove Outcome Reason Opening
        Wing riverrook_rules::FaultReport riverrook_rules::FaultCode riverrook_rules::FenError position::Faults
        position::CastlingRights WhiteScore analysis::BestMove
        GameRecord RecordNode Unread Cause ReadRecord Format ImportReport
        Player Levels RatedLevel TimeControl NewGame GameState Seat MoveReport Action ActionRequest GameQuery GameList GameSummary
        riverrook_library::Sort riverrook_library::Neighbours riverrook_library::Version riverrook_library::Collection
        collections::CollectionList collections::CollectionPlace collections::MoveRequest
        riverrook_library::FormerPlaces riverrook_library::Membership
        library::Entry library::NewEntry library::SaveRequest library::RevertRequest
        library::ExplorerRequest library::Exploration library::ExploredMove library::ExploredGame
        ClientMessage ServerMessage
        batch::BacklogRequest batch::Backlog batch::StepRequest batch::StepAnswer riverrook_library::PlayerName
        report::Players report::ReportRequest report::Charts report::FigureRequest report::PuzzleIds
        analysis::AnalysisRequest analysis::Analysis riverrook_engine::AnalysisLine
        riverrook_lab::Algorithm riverrook_lab::Method riverrook_lab::EvaluationKind riverrook_lab::Run
        lab::ExperimentRequest lab::ExperimentUpdate lab::ExperimentEvent riverrook_lab::BestCase
        MatchRequest MatchUpdate matches::TournamentRequest matches::TournamentUpdate matches::TournamentGame
        riverrook_arena::Pairings riverrook_arena::Standings riverrook_arena::Placing riverrook_arena::Fault
        riverrook_arena::Meeting
        lab::TreeRequest lab::ToyTreeRequest riverrook_lab::Tree riverrook_lab::TreeNode riverrook_lab::Bound
        riverrook_lab::MoveLabel riverrook_lab::Step riverrook_lab::Reason
        lab::EvaluationRequest lab::LabEvaluation lab::PieceShare lab::PieceTable
        Language Judgement StoredReview Accuracy ReviewedMove Mark ReviewFormat JudgeRequest Verdict Hint
        ListedPuzzle PuzzleList Attempt AttemptResult
        training::Training training::TrainingDay training::TrainingSettings training::DeckProgress training::Enrolment
        training::NewDeck training::ExerciseKind training::Ending training::Goal training::Departure training::Drill
        training::DrillPlace training::DrillMove training::DrillStep training::StepResult training::DrillSolution
    };
    let lines = types.lines().map(|line| format!("{}\n", line.trim_end())).collect::<String>();
    let expected = format!("// Generated from crates/app by its `typescript` test. Do not edit.\n{lines}");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/api/generated/index.ts");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(path, &expected).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == expected, "the types have changed: run again with UPDATE_TYPES=1");
}
