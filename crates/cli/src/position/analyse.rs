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
    /// Have this engine search, as in command=stockfish
    #[cfg(feature = "tools")]
    #[arg(long = "engine", value_name = "PLAYER", conflicts_with_all = ["threads", "hash", "network", "syzygy"])]
    player: Option<riverrook_arena::PlayerSpec>,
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
        let show = |report: AnalysisReport| {
            if let Some(best) = report.lines.first().filter(|_| io::stderr().is_terminal()) {
                output::say(&format!("depth {:>3} {}", report.depth, describe(best, PROGRESS_PLIES)));
            }
        };
        #[cfg(feature = "tools")]
        if let Some(player) = &self.player {
            return self.print(&second_opinion(player, &history, limits, notation, show)?);
        }

        let (limits, signals) = (limits.or_movetime(DEFAULT_ANALYSIS_TIME), interrupt::stop_signals()?);
        let mut engine = self.engine.start::<G>()?;
        engine.set_tablebase(self.syzygy.tablebase());
        let report = |analysis: &_| AnalysisReport::new(analysis, history.position(), notation);
        let analysis = engine.search(&history, &limits, &signals, &mut |so_far| show(report(so_far)));
        self.syzygy.report_problems();
        self.print(&report(&analysis))
    }

    fn print(&self, report: &AnalysisReport) -> anyhow::Result<()> {
        let AnalysisReport { depth, nodes, seconds, lines } = report;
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

/// As in a match, a player's own limits replace those of the flags.
#[cfg(feature = "tools")]
fn second_opinion<G: EngineGame>(
    player: &riverrook_arena::PlayerSpec,
    history: &riverrook_rules::History<G>,
    mut limits: Limits,
    notation: riverrook_rules::Notation,
    show: impl Fn(AnalysisReport),
) -> anyhow::Result<AnalysisReport> {
    use anyhow::{Context, ensure};
    use riverrook_arena::Effort;

    ensure!(player.time_control.is_none(), "an analysis is limited by depth, nodes or movetime, and not by a clock");
    if player.effort != Effort::default() {
        Effort { depth: limits.depth, nodes: limits.nodes, movetime: limits.movetime } = player.effort;
    }
    let (limits, signals) = (limits.or_movetime(DEFAULT_ANALYSIS_TIME), interrupt::stop_signals()?);
    let (position, mut adviser) = (history.position(), player.start_adviser(history.start(), &limits)?);
    let opinion = adviser
        .new_game(history.start())
        .and_then(|()| adviser.analyse(history, &limits, &signals, &mut |it| show(it.report(position, notation))))
        .with_context(|| adviser.name().to_owned())?;
    ensure!(!opinion.lines.is_empty(), "interrupted before the engine gave a line");
    Ok(opinion.report(position, notation))
}

/// A line's score and its first moves.
fn describe(line: &AnalysisLine, plies: usize) -> String {
    format!("{:>7}  {}", line.score, line.text[..line.text.len().min(plies)].join(" "))
}
