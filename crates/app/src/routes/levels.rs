//! The levels of play.

use super::{Answer, Call, Reply};
use crate::levels::{self, Levels, LevelsQuery};

/// Lists the levels with their ratings, and suggests the next one to play.
#[utoipa::path(get, path = "/api/levels", params(LevelsQuery), responses((status = OK, body = Levels)))]
pub(super) fn list(call: &Call) -> Answer {
    Reply::json(levels::list(call.app, call.owner, &call.query()?)?)
}
