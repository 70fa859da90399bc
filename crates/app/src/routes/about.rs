//! Whoever answers.

use super::{Answer, Call, Reply};
use crate::api::ServerInfo;

/// Says what this server offers.
#[utoipa::path(get, path = "/api/server", responses((status = OK, body = ServerInfo)))]
pub(super) fn server(&Call { app, host, .. }: &Call) -> Answer {
    Reply::json(ServerInfo {
        version: env!("CARGO_PKG_VERSION").into(),
        public: host.is_public,
        engines: app.engines.names().map(str::to_owned).collect(),
        advisers: app.engines.advisers(),
        max_movetime: crate::millis(app.limits.search_time),
        max_upload: host.max_upload as u64,
        max_players: app.limits.tournament.players,
    })
}
