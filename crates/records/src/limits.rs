//! The size that one game may have. A file may hold any number of games.

pub const GAME_BYTES: usize = 16 << 20;
pub const LINE_PLIES: u16 = 20_000;
pub const TREE_MOVES: usize = 500_000;
pub const NESTING: u16 = 1_000;
pub const TAGS: usize = 1_000;

/// The limit that a game went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    #[error("the game is larger than the limit of 16 MiB")]
    GameBytes,
    #[error("a line is longer than the limit of 20,000 plies")]
    LinePlies,
    #[error("the game has more moves than the limit of 500,000")]
    TreeMoves,
    #[error("variations are nested deeper than the limit of 1,000")]
    Nesting,
    #[error("the game has more tags than the limit of 1,000")]
    Tags,
}
