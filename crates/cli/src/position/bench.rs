//! The `bench` command.

use std::io::Write;

use riverrook_engine::network::Kernel;
use riverrook_engine::{BENCH_DEPTH, EngineGame, bench};
use riverrook_rules::GameKind;
use serde_json::json;

use super::EngineArgs;
use crate::{args, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// chess or xiangqi [default: chess]
    #[arg(long)]
    game: Option<GameKind>,
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = BENCH_DEPTH, value_parser = args::depth())]
    depth: u32,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn game(&self) -> GameKind {
        self.game.unwrap_or_else(args::default_game)
    }

    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let (result, kernel) = (bench(&mut self.engine.start::<G>()?, self.depth), Kernel::best().to_string());
        if self.json {
            return output::json(
                &json!({"nodes": result.nodes, "seconds": result.elapsed.as_secs_f64(), "kernel": kernel}),
            );
        }
        Ok(writeln!(output::stdout(), "{}, depth {}, {kernel} kernel\n{result}", G::KIND, self.depth)?)
    }
}
