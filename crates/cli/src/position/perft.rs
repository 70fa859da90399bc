//! The `perft` command.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Instant;

use riverrook_engine::perft;
use riverrook_rules::{Game, Notation};
use serde::Serialize;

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

#[derive(Serialize)]
struct Report {
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide: Option<BTreeMap<String, u64>>,
}

impl Args {
    pub fn run<G: Game>(&self) -> anyhow::Result<()> {
        let history = self.position.history::<G>()?;
        let position = history.position();
        let started = Instant::now();
        let divide: Option<BTreeMap<String, u64>> = (self.divide && self.depth > 0).then(|| {
            let count =
                |mv| (position.write_move(mv, Notation::Coordinate), perft(&position.after(mv), self.depth - 1));
            position.legal_moves().into_iter().map(count).collect()
        });
        let nodes = divide.as_ref().map_or_else(|| perft(position, self.depth), |counts| counts.values().sum());
        let report = Report { nodes, seconds: started.elapsed().as_secs_f64(), divide };
        if self.json {
            return output::json(&report);
        }
        let mut out = output::stdout();
        for (text, count) in report.divide.iter().flatten() {
            writeln!(out, "{text}: {count}")?;
        }
        Ok(writeln!(out, "{nodes} nodes in {:.3} s", report.seconds)?)
    }
}
