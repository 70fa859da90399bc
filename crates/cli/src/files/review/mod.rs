//! `riverrook review`

mod document;
mod pool;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use riverrook_coach::{DEFAULT_NODES, Effort, Language, Review, Settings};
use riverrook_files::Output;
use riverrook_records::AnyRecord;
use riverrook_rules::Notation;

use super::reading::{self, ReadArgs};
use crate::{args, interrupt};
use document::{Document, Format};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Search this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::threads)]
    threads: Option<usize>,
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
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Print JSON, beside any --output
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadArgs,
}

impl ReviewArgs {
    pub fn effort(&self) -> Effort {
        self.movetime.map_or(Effort::Nodes(self.nodes), |ms| Effort::Movetime(Duration::from_millis(ms.into())))
    }

    /// The format of standard output, if anything goes there.
    fn printed(&self) -> anyhow::Result<Option<Format>> {
        let json = self.json.then_some(Format::Json);
        if self.output_file().is_some() {
            return Ok(json);
        }
        ensure!(json.is_none() || self.to.is_none() || self.to == json, "--json and --to name different formats");
        Ok(json.or(self.to).or(Some(Format::Text)))
    }

    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !reading::is_standard_stream(path))
    }

    fn saved(&self) -> anyhow::Result<Option<(Format, &Path)>> {
        let Some(path) = self.output_file() else { return Ok(None) };
        let is_input = self.files.iter().any(|file| reading::is_replaced_by(file, path));
        ensure!(
            !is_input,
            "{} is also the input, and a review replaces its notes: name another output",
            path.display()
        );
        let unknown = || format!("{} does not end in .pgn, .html, .json or .txt: choose with --to", path.display());
        Ok(Some((self.to.or_else(|| Format::of_path(path)).with_context(unknown)?, path)))
    }

    /// The games of all files. Their faults are reported as they are met.
    pub fn games(&self, bar: &ProgressBar) -> impl Iterator<Item = anyhow::Result<AnyRecord>> {
        self.files.iter().flat_map(move |path| {
            let (name, opened) = (reading::name(path), self.read.open(path));
            let (reader, refusal) = opened.map_or_else(|error| (None, Some(Err(error))), |reader| (Some(reader), None));
            let games = reader.into_iter().flatten().filter_map(move |entry| {
                let record = entry.with_context(|| name.clone()).map(|entry| {
                    entry.warnings.iter().for_each(|warning| warn(bar, &format!("{name}: {warning}")));
                    entry.record
                });
                record.transpose()
            });
            refusal.into_iter().chain(games)
        })
    }
}

fn warn(bar: &ProgressBar, message: &str) {
    // The review is still worth finishing when nobody reads the warnings.
    bar.suspend(|| writeln!(io::stderr(), "warning: {message}")).ok();
}

pub fn run(Args { threads, review: args }: &Args) -> anyhow::Result<()> {
    let threads = threads.unwrap_or_else(args::all_cores);
    let settings = Settings { effort: args.effort(), threads, ..Settings::default() };
    let signals = settings.signals.clone();
    let interrupted = interrupt::catch(move || signals.stop())?;
    publish(args, |bar, write| {
        pool::review_all(args.games(bar), &settings, bar, write)?;
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted; what was reviewed is kept");
        Ok(())
    })
}

/// Writes the reviews that `review_all` hands on to the outputs that the flags name.
pub fn publish(
    args: &ReviewArgs,
    review_all: impl FnOnce(&ProgressBar, &mut dyn FnMut(&Review) -> anyhow::Result<()>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (printed, saved) = (args.printed()?, args.saved()?);
    // A mistyped name shows now, and not after the files before it. A pipe can be opened only once.
    for path in args.files.iter().filter(|path| !path.exists() || path.is_file()) {
        args.read.open(path)?;
    }
    let mut file = saved.map(|(format, path)| Output::create(path, format.kind())).transpose()?;
    let mut stdout = io::stdout();
    let outputs = [
        printed.map(|format| (format, &mut stdout as &mut dyn Write)),
        saved.zip(file.as_mut()).map(|((format, _), file)| (format, file as &mut dyn Write)),
    ];
    let document = |(format, output)| Document::new(output, format, args.language, args.notation);
    let mut documents = Vec::from_iter(outputs.into_iter().flatten().map(document));

    let style = ProgressStyle::with_template("{bar:16} {pos}/{len} moves, {elapsed}").expect("the template is valid");
    let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let (mut written, mut has_warned) = (0, false);
    let outcome = review_all(&bar, &mut |review| {
        if let Err(unsuited) = Notation::choose(args.notation, review.record().kind())
            && !std::mem::replace(&mut has_warned, true)
        {
            warn(&bar, &unsuited);
        }
        written += 1;
        let result = bar.suspend(|| documents.iter_mut().try_for_each(|document| document.write(review)));
        result.context("cannot write the output")
    });
    bar.finish_and_clear();

    // Whatever ended the run, the games before it have cost their time.
    if written > 0 {
        documents.into_iter().try_for_each(Document::finish).context("cannot write the output")?;
        match file {
            Some(file) if outcome.is_ok() => file.commit()?,
            Some(file) => warn(&bar, &format!("the unfinished review is in {}", file.keep_partial()?.display())),
            None => {}
        }
    }
    outcome?;
    ensure!(written > 0, "there is no game to review");
    Ok(())
}
