//! The algorithms of a first course in game search, one to a file, each adding one idea to the one before.
//!
//! They reach a node through [`Walk::child`], which does the counting and recording.

mod alphabeta;
mod greedy;
mod iterative;
mod minimax;
mod ordered;
mod quiescence;
mod random;
mod table;
mod transposition;

use serde::{Deserialize, Serialize};

use crate::position::Position;
use crate::value::Window;
use crate::walk::{Found, Walk};

const USUAL_DEPTH: u32 = 3;

/// A textbook algorithm. Each adds one idea to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Any legal move.
    Random,
    /// The best evaluation after one ply.
    Greedy,
    /// Every line to the given depth.
    Minimax,
    /// Minimax that leaves a node once alpha reaches beta.
    AlphaBeta,
    /// Alpha-beta, captures first.
    Ordered,
    /// Ordered alpha-beta at depth 1, 2 and so on, the last best line first.
    Iterative,
    /// Iterative deepening with a table of the positions seen.
    Transposition,
    /// The same, playing out the captures at the leaves.
    Quiescence,
}

riverrook_rules::names!(Algorithm, "algorithm": Random = "random", Greedy = "greedy", Minimax = "minimax",
    AlphaBeta = "alphabeta", Ordered = "ordered", Iterative = "iterative", Transposition = "transposition",
    Quiescence = "quiescence");

impl Algorithm {
    /// Whether it looks further than one ply when it is asked to.
    pub fn has_depth(self) -> bool {
        self >= Self::Minimax
    }

    /// Whether it keeps alpha and beta.
    pub fn prunes(self) -> bool {
        self >= Self::AlphaBeta
    }

    /// Whether it searches depth after depth, and so has a sound answer whenever it is stopped.
    pub fn deepens(self) -> bool {
        self >= Self::Iterative
    }

    /// The depth to search when none is given. `None` leaves the end to a limit of time or nodes, if there is one.
    pub fn usual_depth(self, is_limited: bool) -> Option<u32> {
        (!(is_limited && self.deepens())).then_some(USUAL_DEPTH)
    }

    pub(crate) fn run(self, walk: &mut Walk, root: &impl Position, depth: i32) -> Found {
        match self {
            Self::Random => walk.root(1, |walk| random::search(walk, root)),
            Self::Greedy => walk.root(1, |walk| greedy::search(walk, root)),
            Self::Minimax => walk.root(depth, |walk| minimax::search(walk, root, depth)),
            Self::AlphaBeta => walk.root(depth, |walk| alphabeta::search(walk, root, depth, Window::FULL)),
            Self::Ordered => walk.root(depth, |walk| ordered::search(walk, root, depth, Window::FULL)),
            Self::Iterative => iterative::run(walk, root, depth),
            Self::Transposition => transposition::run(walk, root, depth, transposition::stand_still),
            Self::Quiescence => transposition::run(walk, root, depth, quiescence::search),
        }
    }
}
