//! The `solve` command.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;
use riverrook_app::records::inputs;
use riverrook_app::solve::{self, Attempt, SuiteLines};
use riverrook_arena::{Effort, PlayerSpec};
use riverrook_engine::{EngineGame, THREADS};
use riverrook_rules::{Notation, with_game};

use super::reading::ReadArgs;
use crate::{args, interrupt, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The suite, with a position on each line; - is standard input
    file: PathBuf,
    /// Any player, as in command=stockfish, level=5 or script=bot.py [default: Riverrook]
    #[arg(long, value_name = "PLAYER")]
    engine: Option<PlayerSpec>,
    /// Search each position this many plies deep
    #[arg(long, value_name = "N", value_parser = args::depth())]
    depth: Option<u32>,
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Effort::MAX_NODES))]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds [default: 1000, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=Effort::MAX_MOVETIME_MS))]
    movetime: Option<u64>,
    /// Search threads of the built-in engine [default: 1]
    #[arg(long, value_name = "N", value_parser = args::count(THREADS))]
    threads: Option<usize>,
    /// How moves are written: san, coordinate, iccs, wxf, chinese, chinese-traditional or vietnamese
    /// [default: san in chess, wxf in xiangqi]
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let options = args.read.inputs(&[]).options;
    let lines = if inputs::is_standard_stream(&args.file) {
        SuiteLines::read(io::stdin(), &options)
    } else {
        File::open(&args.file).and_then(|file| SuiteLines::read(file, &options))
    };
    let lines = lines.with_context(|| inputs::cannot_read(&args.file))?;
    with_game!(lines.game(), G => args.solve::<G>(&lines))
}

impl Args {
    fn solve<G: EngineGame>(&self, lines: &SuiteLines) -> anyhow::Result<()> {
        let name = inputs::name(&self.file);
        let (suite, notation) = (lines.suite::<G>().context(name.clone())?, args::notation::<G>(self.notation)?);
        lines.warnings.iter().for_each(|warning| output::warn(&format!("{name}: {warning}")));
        let effort =
            Effort { depth: self.depth, nodes: self.nodes, movetime: self.movetime.map(Duration::from_millis) };
        let spec = self.engine.clone().unwrap_or_else(|| PlayerSpec::engine(Effort::default()));
        let signals = interrupt::stop_signals()?;
        let mut player = solve::start(spec.or_limits(None, effort, self.threads).into())?;

        let mut out = output::stdout();
        if !self.json {
            writeln!(out, "{}", Attempt::HEADING)?;
        }
        let report = suite.run(player.as_mut(), notation, &signals, |attempt| {
            if let Some(error) = &attempt.error {
                output::warn(&format!("{name}: line {}: {error}", attempt.line));
            }
            // Writing the summary then meets the same error.
            if !self.json && writeln!(out, "{attempt}").is_err() {
                signals.stop();
            }
        });
        if self.json { output::json(&report) } else { Ok(writeln!(out, "{}", report.summary())?) }
    }
}
