//! The `analyse` command.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use riverrook_engine::{AnalysisLine, AnalysisReport, DEFAULT_ANALYSIS_TIME, EngineGame, Limits};
use serde_json::json;

use super::{EngineArgs, NotationArg};
use crate::args::{self, PositionArgs, SyzygyArg};
use crate::{interrupt, output};

/// As many moves of a line as fit one row of a terminal.
const PROGRESS_PLIES: usize = 8;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub position: PositionArgs,
    /// Stop after this depth
    #[arg(long, value_name = "N", value_parser = args::depth())]
    depth: Option<u32>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop after this many milliseconds [default: 2000, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Give the best N moves a line each
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    syzygy: SyzygyArg,
    #[command(flatten)]
    notation: NotationArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let notation = self.notation.of::<G>()?;
        let history = self.position.history_in::<G>(notation)?;
        let (movetime, lines) = (self.movetime.map(Duration::from_millis), self.lines.into());
        let limits = Limits { depth: self.depth, nodes: self.nodes, movetime, lines, ..Limits::default() };
        let (limits, signals) = (limits.or_movetime(DEFAULT_ANALYSIS_TIME), interrupt::stop_signals()?);

        let mut engine = self.engine.start::<G>()?;
        engine.set_tablebase(self.syzygy.tablebase());
        let analysis = engine.search(&history, &limits, &signals, &mut |so_far| {
            if io::stderr().is_terminal() {
                let report = AnalysisReport::new(so_far, history.position(), notation);
                output::say(&format!("depth {:>3} {}", report.depth, describe(&report.lines[0], PROGRESS_PLIES)));
            }
        });
        self.syzygy.report_problems();
        let report = AnalysisReport::new(&analysis, history.position(), notation);
        let AnalysisReport { depth, nodes, seconds, lines } = &report;
        if self.json {
            let lines = Vec::from_iter(lines.iter().map(|line| json!({"score": line.score, "pv": line.pv})));
            let json =
                json!({"best": report.best(), "depth": depth, "nodes": nodes, "seconds": seconds, "lines": lines});
            return output::json(&json);
        }

        let mut out = output::stdout();
        let best = lines[0].text.first().map_or("none, the game is over", String::as_str);
        writeln!(out, "Best move: {best} (depth {depth}, {nodes} nodes, {seconds:.2} s)")?;
        for line in lines {
            writeln!(out, "{}", describe(line, usize::MAX))?;
        }
        Ok(())
    }
}

/// A line's score and its first moves.
fn describe(line: &AnalysisLine, plies: usize) -> String {
    format!("{:>7}  {}", line.score, line.text[..line.text.len().min(plies)].join(" "))
}
