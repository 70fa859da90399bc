//! The `perft` command.

use std::io::Write;
use std::time::Instant;

use riverrook_engine::{perft, perft_by_move};
use riverrook_rules::Game;
use serde_json::json;

use crate::args::PositionArgs;
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,
    #[command(flatten)]
    pub position: PositionArgs,
    /// Give the count under each first move
    #[arg(long)]
    divide: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run<G: Game>(&self) -> anyhow::Result<()> {
        let (history, started) = (self.position.history::<G>()?, Instant::now());
        let position = history.position();
        let divide = if self.divide && self.depth > 0 { Some(perft_by_move(position, self.depth)) } else { None };
        let nodes = divide.as_ref().map_or_else(|| perft(position, self.depth), |counts| counts.values().sum());
        let seconds = started.elapsed().as_secs_f64();
        if self.json {
            let mut report = json!({"nodes": nodes, "seconds": seconds});
            if let Some(counts) = divide {
                report["divide"] = json!(counts);
            }
            return output::json(&report);
        }
        let mut out = output::stdout();
        for (text, count) in divide.iter().flatten() {
            writeln!(out, "{text}: {count}")?;
        }
        Ok(writeln!(out, "{nodes} nodes in {seconds:.3} s")?)
    }
}
