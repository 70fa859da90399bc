//! Flags that several commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Context;
use clap::builder::RangedI64ValueParser;
use riverrook_engine::{EngineGame, MAX_DEPTH, Network, Tablebase};
use riverrook_lookup::Syzygy;
use riverrook_rules::notation::read_history;
use riverrook_rules::{Game, GameKind, History, Notation};

use crate::output;

static DEFAULT_GAME: OnceLock<GameKind> = OnceLock::new();

pub(crate) fn set_default_game(game: GameKind) {
    DEFAULT_GAME.get_or_init(|| game);
}

/// Chess, or xiangqi under `riverrook-xiangqi`.
pub fn default_game() -> GameKind {
    DEFAULT_GAME.get().copied().unwrap_or_default()
}

/// The parser of a count, such as `--threads`.
pub fn count(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    let refusal = format!("give a number from {} to {}", range.start(), range.end());
    move |text| text.parse().ok().filter(|number| range.contains(number)).ok_or(refusal.clone())
}

/// The parser of a search's `--depth`.
pub fn depth() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH))
}

/// The chosen notation, or the game's usual one.
pub fn notation<G: Game>(chosen: Option<Notation>) -> anyhow::Result<Notation> {
    Notation::choose(chosen, G::KIND).map_err(anyhow::Error::msg)
}

pub fn load_network<G: EngineGame>(path: &Path) -> anyhow::Result<Network<G>> {
    Network::load(path).with_context(|| path.display().to_string())
}

#[derive(Clone, Debug, clap::Args)]
pub struct NetworkArg {
    /// Evaluate with this network instead of the built-in one
    #[arg(long, value_name = "FILE")]
    pub network: Option<PathBuf>,
}

impl NetworkArg {
    pub fn load<G: EngineGame>(&self) -> anyhow::Result<Arc<Network<G>>> {
        self.network.as_deref().map_or_else(|| Ok(G::built_in_network()), |path| load_network(path).map(Arc::new))
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct SyzygyArg {
    /// Look chess endings up in the Syzygy tables of this folder, or of several joined as in PATH
    #[arg(long, value_name = "DIR", value_parser = |folders: &str| Syzygy::open_all(folders).map(Arc::new))]
    pub syzygy: Option<Arc<Syzygy>>,
}

impl SyzygyArg {
    pub fn tablebase<G: Game>(&self) -> Option<Arc<dyn Tablebase<G>>> {
        Some(self.syzygy.clone()?)
    }

    /// A damaged table shows only when it is read.
    pub fn report_problems(&self) {
        self.syzygy.iter().flat_map(|syzygy| syzygy.take_problems()).for_each(|problem| output::warn(&problem));
    }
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
        GameKind::named_or_of_fen(self.game, self.fen.as_deref()).unwrap_or_else(default_game)
    }

    pub fn history<G: Game>(&self) -> anyhow::Result<History<G>> {
        self.history_in(G::DEFAULT_NOTATION)
    }

    /// The same for a user of `notation`, which settles the few texts that two notations read differently.
    pub fn history_in<G: Game>(&self, notation: Notation) -> anyhow::Result<History<G>> {
        let start = G::from_fen_with(self.fen.as_deref().unwrap_or(G::START_FEN), self.chess960)?;
        Ok(read_history(start, self.moves.as_deref().unwrap_or_default(), notation)?)
    }
}
