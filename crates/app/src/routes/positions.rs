//! Questions about a position.

use utoipa::IntoParams;

use super::{Answer, Call, Reply, Searching};
use crate::analysis::{BestMove, EffortQuery};
use crate::position::{CastlingRights, Faults, PictureQuery, Position, PositionQuery, PositionSpec, WritingQuery};

/// Gives the legal moves, move texts, outcome and opening of a position.
#[utoipa::path(post, path = "/api/position", params(WritingQuery), request_body = PositionSpec,
    responses((status = OK, body = Position)))]
pub(super) fn describe(call: &Call) -> Answer {
    Reply::json(call.json::<PositionSpec>()?.describe(&call.query()?, &call.app.limits)?)
}

/// Lists what is wrong with a start position, for a board editor.
#[utoipa::path(post, path = "/api/position/faults", request_body = PositionSpec, responses((status = OK, body = Faults)))]
pub(super) fn faults(call: &Call) -> Answer {
    Reply::json(call.json::<PositionSpec>()?.faults())
}

/// Gives the castling rights that a start position claims and those that it could have, for a board editor.
#[utoipa::path(post, path = "/api/position/castling", request_body = PositionSpec,
    responses((status = OK, body = CastlingRights)))]
pub(super) fn castling(call: &Call) -> Answer {
    Reply::json(call.json::<PositionSpec>()?.castling_rights())
}

/// Gives the engine's move.
#[utoipa::path(get, path = "/api/move", params(PositionQuery, EffortQuery), responses((status = OK, body = BestMove)))]
pub(super) fn best_move(call: &Call) -> Searching {
    let (position, effort) = (call.query::<PositionQuery>()?, call.query::<EffortQuery>()?);
    call.refuse_all_but(&[PositionQuery::into_params(|| None), EffortQuery::into_params(|| None)].concat())?;
    Reply::later(effort.task(call.app, &position)?)
}

/// Draws a position, with its last move marked.
#[utoipa::path(get, path = "/api/board.svg", params(PositionQuery, PictureQuery),
    responses((status = OK, content_type = "image/svg+xml")))]
pub(super) fn picture(call: &Call) -> Answer {
    let (position, flip) = (call.query::<PositionQuery>()?, call.query::<PictureQuery>()?.flip.unwrap_or(false));
    Ok(Reply::Text { media_type: "image/svg+xml", text: position.picture(flip, &call.app.limits)? })
}
