//! Flags that several commands share.

use std::sync::OnceLock;

use anyhow::Context;
use riverrook_rules::{Game, GameKind, History};

static DEFAULT_GAME: OnceLock<GameKind> = OnceLock::new();

pub(crate) fn set_default_game(game: GameKind) {
    DEFAULT_GAME.get_or_init(|| game);
}

/// Chess, or xiangqi under `riverrook-xiangqi`.
pub fn default_game() -> GameKind {
    DEFAULT_GAME.get().copied().unwrap_or_default()
}

/// The number of threads that the machine runs at once.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A position, and the moves that led to it.
#[derive(Clone, Debug, clap::Args)]
pub struct PositionArgs {
    /// chess or xiangqi [default: what the FEN shows, or chess]
    #[arg(long)]
    pub game: Option<GameKind>,
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
    /// Play these moves first, in any notation: "e4 e5 Nf3"
    #[arg(long, allow_hyphen_values = true)]
    pub moves: Option<String>,
    /// Use the castling rules of Chess960
    #[arg(long)]
    pub chess960: bool,
}

impl PositionArgs {
    pub fn game(&self) -> GameKind {
        self.game.or_else(|| GameKind::of_fen(self.fen.as_deref()?)).unwrap_or_else(default_game)
    }

    pub fn history<G: Game>(&self) -> anyhow::Result<History<G>> {
        let mut history = History::new(G::from_fen_with(self.fen.as_deref().unwrap_or(G::START_FEN), self.chess960)?);
        for (index, text) in self.moves.iter().flat_map(|moves| moves.split_whitespace()).enumerate() {
            let mv = history.position().read_move(text).with_context(|| format!("move {} of --moves", index + 1))?;
            history.push(mv)?;
        }
        Ok(history)
    }
}
