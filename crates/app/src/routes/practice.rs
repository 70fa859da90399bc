//! Verdicts, hints and puzzles.

use riverrook_coach::{Hint, Verdict};

use super::{Answer, Call, Reply, Searching};
use crate::api::PositionSpec;
use crate::practice::{self, Attempt, AttemptResult, JudgeRequest, PuzzleList, PuzzleQuery};
use crate::review::Voice;

/// Says whether a move is as good as the best, and refutes it if it is not.
#[utoipa::path(post, path = "/api/coach/judge", params(Voice), request_body = JudgeRequest,
    responses((status = OK, body = Verdict)))]
pub(super) fn judge(call: &Call) -> Searching {
    Reply::later(practice::judge(call.app, call.json()?, call.query()?)?)
}

/// Gives the three steps of a hint.
#[utoipa::path(post, path = "/api/coach/hint", params(Voice), request_body = PositionSpec,
    responses((status = OK, body = Hint)))]
pub(super) fn hint(call: &Call) -> Searching {
    Reply::later(practice::hint(call.app, &call.json()?, call.query()?)?)
}

/// Lists the puzzles that reviews have made.
#[utoipa::path(get, path = "/api/puzzles", params(PuzzleQuery), responses((status = OK, body = PuzzleList)))]
pub(super) fn puzzles(call: &Call) -> Answer {
    Reply::json(practice::puzzles(call.app, call.owner, &call.query()?)?)
}

/// Tries a move. Any that is as good as the answer solves the puzzle, unless it came with help.
#[utoipa::path(post, path = "/api/puzzles/{id}/attempts", params(("id" = i64, Path), Voice), request_body = Attempt,
    responses((status = OK, body = AttemptResult)))]
pub(super) fn attempt(call: &Call) -> Searching {
    Reply::later(practice::attempt(call.app, call.owner, call.id()?, call.json()?, call.query()?)?)
}

/// Deletes a puzzle for good.
#[utoipa::path(delete, path = "/api/puzzles/{id}", params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) fn delete_puzzle(call: &Call) -> Answer {
    call.app.library.delete_puzzle(call.owner, call.id()?)?;
    Ok(Reply::Nothing)
}
