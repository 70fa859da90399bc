//! Flags that `play`, `selfplay` and `match` share.

use std::time::Duration;

use clap::value_parser;
use riverrook_app::matches::Start;
use riverrook_arena::{Effort, PlayerSpec, TimeControl};
use riverrook_rules::Game;

use crate::args::PositionArgs;

pub const PLAYER_HELP: &str = "\
A PLAYER is key=value pairs, joined by commas:
  level=N           from 1, a beginner, to 20, full strength
  engine=riverrook  may add network=FILE, threads=N, hash=MIB
  algorithm=NAME    random, greedy, minimax, alphabeta, ordered, iterative,
                    transposition or quiescence; may add
                    eval=material|tables|network, tables=FILE or network=FILE
  script=FILE.py    a Python file, which is not sandboxed; may add function=NAME,
                    algorithm=NAME, timeout=SECONDS, prints=LINES
  command=PROGRAM   a UCI or UCCI engine; may add arg=TEXT, option.NAME=VALUE,
                    protocol=uci|ucci, ranks=0|1, timeout=SECONDS
Any player may add name=TEXT, tc=10+0.1, depth=N, nodes=N, movetime=MS, seed=N.";

/// Limits for the players that name none of their own.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Thinking")]
pub struct ThinkingArgs {
    /// Time control, as SECONDS+INCREMENT or MOVES/SECONDS: 300+2, 40/60
    #[arg(long)]
    pub tc: Option<TimeControl>,
    /// Search this many plies deep
    #[arg(long, value_parser = value_parser!(u32).range(1..=Effort::MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// Search this many positions a move
    #[arg(long, value_parser = value_parser!(u64).range(1..=Effort::MAX_NODES))]
    nodes: Option<u64>,
    /// Think this long a move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=Effort::MAX_MOVETIME_MS))]
    movetime: Option<u64>,
    /// Search threads of the built-in engine [default: 1]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThinkingArgs {
    pub fn effort(&self) -> Effort {
        Effort { depth: self.depth, nodes: self.nodes, movetime: self.movetime.map(Duration::from_millis) }
    }

    /// Whether a flag sets how the full engine searches. A clock alone does not.
    pub fn is_given(&self) -> bool {
        self.effort() != Effort::default() || self.threads.is_some()
    }

    /// `player`, with these flags for what it leaves open.
    pub fn complete(&self, player: PlayerSpec) -> PlayerSpec {
        player.or_limits(self.tc, self.effort(), self.threads.map(usize::from))
    }
}

/// Where the flags say that games start.
pub fn start<G: Game>(position: &PositionArgs) -> anyhow::Result<Start<G>> {
    // This also refuses --chess960 in a game that has none.
    let history = position.history()?;
    Ok(if position.fen.is_some() || position.moves.is_some() {
        Start::Given(history)
    } else if position.chess960 {
        Start::Chess960
    } else {
        Start::Usual
    })
}
