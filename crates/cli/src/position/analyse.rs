//! The `analyse` command.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use riverrook_engine::{Analysis, EngineGame, Limits, Line, Signals};
use riverrook_rules::notation::write_moves;
use riverrook_rules::{Game, Notation};
use serde_json::json;

use super::{EngineArgs, NotationArg};
use crate::args::{self, PositionArgs};
use crate::{interrupt, output};

const DEFAULT_TIME: Duration = Duration::from_secs(2);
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
    notation: NotationArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn limits(&self) -> Limits {
        let fallback = (self.depth.is_none() && self.nodes.is_none()).then_some(DEFAULT_TIME);
        let movetime = self.movetime.map(Duration::from_millis).or(fallback);
        Limits { depth: self.depth, nodes: self.nodes, movetime, lines: self.lines.into(), ..Limits::default() }
    }

    pub fn run<G: EngineGame>(&self) -> anyhow::Result<()> {
        let notation = self.notation.of::<G>()?;
        let history = self.position.history_in::<G>(notation)?;
        let (position, signals) = (history.position(), Signals::default());
        let on_interrupt = signals.clone();
        interrupt::catch(move || on_interrupt.stop())?;

        let shows_progress = io::stderr().is_terminal();
        let analysis = self.engine.start::<G>()?.search(&history, &self.limits(), &signals, &mut |analysis| {
            if shows_progress {
                let line = describe(position, &analysis.lines[0], PROGRESS_PLIES, notation);
                let _ = writeln!(io::stderr(), "depth {:>3} {line}", analysis.depth);
            }
        });
        if self.json {
            return output::json(&report(position, &analysis));
        }

        let mut out = output::stdout();
        let best = analysis.best().map_or("none, the game is over".into(), |mv| position.write_move(mv, notation));
        let (depth, nodes, seconds) = (analysis.depth, analysis.nodes, analysis.elapsed.as_secs_f64());
        writeln!(out, "Best move: {best} (depth {depth}, {nodes} nodes, {seconds:.2} s)")?;
        for line in &analysis.lines {
            writeln!(out, "{}", describe(position, line, usize::MAX, notation))?;
        }
        Ok(())
    }
}

/// A line's score from White's side, and its first moves.
fn describe<G: Game>(position: &G, line: &Line, plies: usize, notation: Notation) -> String {
    let moves = write_moves(position, &line.pv[..line.pv.len().min(plies)], notation);
    format!("{:>7}  {}", line.score.for_white(position.turn()), moves.join(" "))
}

fn report<G: Game>(position: &G, analysis: &Analysis) -> serde_json::Value {
    let line = |line: &Line| json!({"score": line.score.for_white(position.turn()), "pv": write_moves(position, &line.pv, Notation::Coordinate)});
    json!({
        "best": analysis.best().map(|mv| position.write_move(mv, Notation::Coordinate)),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": analysis.elapsed.as_secs_f64(),
        "lines": analysis.lines.iter().map(line).collect::<Vec<_>>(),
    })
}
