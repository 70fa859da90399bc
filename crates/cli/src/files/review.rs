//! `riverrook review`

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use riverrook_app::records::Inputs;
use riverrook_app::records::inputs::is_standard_stream;
use riverrook_app::review::{Consultant, Outputs, Progress, ReviewFormat, Voice, review_all};
use riverrook_arena::PlayerSpec;
use riverrook_coach::{DEFAULT_NODES, Effort, Language, Review, Settings};
use riverrook_engine::{THREADS, all_cores};
use riverrook_rules::Notation;

use super::reading::ReadArgs;
use crate::output::warn;
use crate::{args, interrupt};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Search this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::count(THREADS))]
    threads: Option<usize>,
    /// Have this engine search, as in command=stockfish; one runs for each thread
    #[arg(long, value_name = "PLAYER", conflicts_with = "syzygy")]
    engine: Option<PlayerSpec>,
    #[command(flatten)]
    syzygy: args::SyzygyArg,
    #[command(flatten)]
    review: ReviewArgs,
}

/// The flags that hold on one machine and on a cluster alike.
#[derive(Debug, clap::Args)]
pub struct ReviewArgs {
    /// The files to read; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Search this many nodes in each position, and five times as many again around a suspect move
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search for this many milliseconds instead
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Explain in en, pl, vi, th or zh
    #[arg(long, default_value_t)]
    language: Language,
    /// Write moves as san, coordinate, iccs, wxf, chinese, chinese-traditional or vietnamese [default: san or wxf]
    #[arg(long)]
    notation: Option<Notation>,
    /// Write to this file: annotated PGN, an HTML report, JSON or text [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format [default: what the extension of --output shows, or text]
    #[arg(long, value_name = "FORMAT", value_parser = formats())]
    to: Option<ReviewFormat>,
    /// Print JSON, beside any --output
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadArgs,
}

fn formats() -> impl TypedValueParser<Value = ReviewFormat> {
    let names = PossibleValuesParser::new(["text", "pgn", "html", "json"]);
    names.try_map(|name| ReviewFormat::named(&name).ok_or("unknown format"))
}

impl ReviewArgs {
    pub fn effort(&self) -> Effort {
        self.movetime.map_or(Effort::Nodes(self.nodes), |ms| Effort::Movetime(Duration::from_millis(ms.into())))
    }

    pub fn inputs(&self) -> Inputs {
        self.read.inputs(&self.files)
    }

    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard_stream(path))
    }

    fn outputs(&self) -> anyhow::Result<Outputs<io::Stdout>> {
        let voice = Voice { language: Some(self.language), notation: self.notation };
        let json = self.json.then_some(ReviewFormat::Json);
        let Some(path) = self.output_file() else {
            ensure!(json.is_none() || self.to.is_none() || self.to == json, "--json and --to name different formats");
            return Ok(Outputs::new(voice, Some((json.or(self.to).unwrap_or(ReviewFormat::Text), io::stdout()))));
        };
        let mut outputs = Outputs::new(voice, json.map(|json| (json, io::stdout())));
        outputs.add_file(path, self.to, &self.inputs())?;
        Ok(outputs)
    }
}

pub fn run(Args { threads, engine, syzygy, review: args }: &Args) -> anyhow::Result<()> {
    let threads = threads.unwrap_or_else(all_cores);
    let settings =
        Settings { effort: args.effort(), threads, signals: interrupt::stop_signals()?, tablebase: syzygy.tablebase() };
    let consultant = engine.clone().map(|spec| Consultant::new(spec, settings.effort)).transpose()?;
    publish(args, |bar, write| {
        let show = |progress| match progress {
            Progress::Read(plies) => bar.inc_length(plies as u64),
            Progress::Judged(plies) => bar.inc(plies as u64),
        };
        let inputs = args.inputs();
        let games = inputs.games(|warning| bar.suspend(|| warn(warning)));
        review_all(games, &settings, consultant.as_ref(), &show, write)?;
        syzygy.report_problems();
        ensure!(!settings.signals.is_stopped(), "interrupted; what was reviewed is kept");
        Ok(())
    })
}

/// Writes the reviews that `review_all` hands on to the outputs that the flags name.
pub fn publish(
    args: &ReviewArgs,
    review_all: impl FnOnce(&ProgressBar, &mut dyn FnMut(&Review) -> anyhow::Result<()>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    args.inputs().check()?;
    let mut outputs = args.outputs()?;
    let style = ProgressStyle::with_template("{bar:16} {pos}/{len} moves, {elapsed}")?;
    let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let mut has_warned = false;
    let outcome = review_all(&bar, &mut |review| {
        if !has_warned && let Err(unsuited) = Notation::choose(args.notation, review.record().kind()) {
            has_warned = true;
            bar.suspend(|| warn(&unsuited));
        }
        bar.suspend(|| outputs.write(review))
    });
    bar.finish_and_clear();

    // Whatever ended the run, the games before it have cost their time.
    let games = outputs.games();
    if let Some(partial) = outputs.finish(outcome.is_ok())? {
        warn(&format!("the unfinished review is in {}", partial.display()));
    }
    outcome?;
    ensure!(games > 0, "there is no game to review");
    Ok(())
}
