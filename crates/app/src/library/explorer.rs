//! The opening explorer.

use riverrook_library::{GameSummary, Library, Owner, Tally};
use riverrook_rules::{Game, Notation, with_game};
use serde::{Deserialize, Serialize};

use super::GameQuery;
use crate::App;
use crate::api::{Failure, PositionSpec};
use crate::position::notation;

const LISTED_GAMES: usize = 8;

#[derive(Debug, Default, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExplorerRequest {
    pub position: PositionSpec,
    /// The games to count. The default is the whole library. Its order and paging do not matter.
    pub search: GameQuery,
}

/// The games that reach a position by any move order, and in xiangqi those that reach its mirror image.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Exploration {
    #[serde(flatten)]
    pub total: Tally,
    /// The commonest first.
    pub moves: Vec<ExploredMove>,
    /// The latest additions. A search with `fen` and `mirrored` gives them all.
    pub latest: Vec<ExploredGame>,
    pub fen: String,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct ExploredMove {
    pub r#move: String,
    pub text: String,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct ExploredGame {
    #[serde(flatten)]
    pub summary: GameSummary,
    /// The move that it played here, unless it ends here.
    pub text: Option<String>,
}

impl ExplorerRequest {
    pub fn answer(&self, app: &App, owner: &Owner, choice: Option<Notation>) -> Result<Exploration, Failure> {
        with_game!(self.position.kind(), G => {
            let history = self.position.history::<G>(notation::<G>(choice)?, &app.limits)?;
            explore(&app.library, owner, history.position(), &self.search, choice)
        })
    }
}

pub fn explore<G: Game>(
    library: &Library,
    owner: &Owner,
    position: &G,
    search: &GameQuery,
    choice: Option<Notation>,
) -> Result<Exploration, Failure> {
    let (notation, filter) = (notation::<G>(choice)?, search.filter(library, owner)?);
    let explored = library.explore(owner, &filter, position, LISTED_GAMES)?;
    let text = |mv| position.write_move(mv, notation);
    let listed =
        |(mv, tally)| ExploredMove { r#move: position.write_move(mv, Notation::Coordinate), text: text(mv), tally };
    Ok(Exploration {
        total: explored.total,
        moves: explored.moves.into_iter().map(listed).collect(),
        latest: explored.latest.into_iter().map(|(summary, mv)| ExploredGame { summary, text: mv.map(text) }).collect(),
        fen: position.explicit_fen(),
    })
}
