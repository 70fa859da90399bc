//! A report on one player's games.
//!
//! `games` reads them, `figures` and `exits` count, and `layout` puts the figures into words. `html` draws those, for
//! the page and for a file alike.

mod exits;
mod figures;
mod games;
mod html;
mod layout;
mod requests;

pub use exits::Exit;
pub use figures::{Group, MotifCount, Place, PlayerReport, Results, Stretch};
pub(crate) use games::{games_played_here, player_of, side_of};
pub use requests::{Charts, FigureRequest, Players, PuzzleIds, ReportRequest, players};
