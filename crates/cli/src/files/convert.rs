//! `riverrook convert`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, bail, ensure};
use riverrook_files::Output;
use riverrook_records::{AnyRecord, Encoding, Format, Loss, Writer, with_record};
use riverrook_rules::{GameKind, Notation};

use super::reading::{self, ReadArgs};
use crate::interrupt;

const BUFFER_BYTES: usize = 64 << 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The files to read; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// pgn, xqf, dhtmlxq or json [default: what the extension of --output shows, or pgn]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The same as --to json
    #[arg(long)]
    json: bool,
    /// Write moves as san, coordinate, iccs, wxf, chinese, chinese-traditional or vietnamese [default: san or wxf]
    #[arg(long)]
    notation: Option<Notation>,
    /// Write to this file, or one file a game into this existing folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write PGN or DhtmlXQ in this encoding, such as gbk or big5 for older xiangqi programs [default: utf-8]
    #[arg(long, value_name = "ENCODING")]
    output_encoding: Option<Encoding>,
    /// Take only this game of each file, or a range such as 3-10
    #[arg(long, value_name = "N", value_parser = parse_range)]
    games: Option<RangeInclusive<usize>>,
    /// Add the code and name of the opening to games that lack them
    #[arg(long)]
    name_openings: bool,
    /// Only check the games, and print how many there are
    #[arg(long, conflicts_with_all = ["to", "json", "output"])]
    check: bool,
    /// Fail at the first fault, or at anything that the output format cannot hold
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    read: ReadArgs,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
    range
        .filter(|range| *range.start() > 0 && !range.is_empty())
        .ok_or("give a number from 1, or a range such as 3-10".into())
}

impl Args {
    fn format(&self) -> anyhow::Result<Format> {
        ensure!(!self.json || self.to.is_none_or(|to| to == Format::Json), "--json and --to name different formats");
        let named = self.to.or(self.json.then_some(Format::Json));
        if let Some(path) = self.output.as_ref().filter(|path| named.is_none() && !path.is_dir()) {
            match path.extension().map(|extension| extension.to_string_lossy().to_ascii_lowercase()).as_deref() {
                Some("svg") => bail!("convert writes no pictures; draw a position with `riverrook show --svg FILE`"),
                Some("cbf" | "cbr" | "cbl") => {
                    bail!("CBF, CBR and CBL cannot be written; CCBridge also opens .xqf and .pgn")
                }
                _ => {}
            }
        }
        let format = named.or_else(|| Format::of_path(self.output.as_ref()?)).unwrap_or(Format::Pgn);
        if let Some(encoding) = self.output_encoding {
            ensure!(matches!(format, Format::Pgn | Format::Dhtmlxq), "--output-encoding does not apply to {format}");
            ensure!(encoding.is_writable(), "UTF-16 can be read but not written");
        }
        Ok(format)
    }

    fn writer<W: Write>(&self, output: W, format: Format) -> Writer<BufWriter<W>> {
        let buffered = BufWriter::with_capacity(BUFFER_BYTES, output);
        Writer::new(buffered, format, self.notation).with_encoding(self.output_encoding)
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let format = args.format()?;
    match args.output.as_deref().filter(|path| !reading::is_standard_stream(path)) {
        _ if args.check => check(args),
        Some(folder) if folder.is_dir() => to_folder(args, format, folder),
        Some(path) => {
            let mut file = Output::create(path, super::kind_of(format))?;
            // Stopping in order lets the draft be removed.
            let stop = interrupt::catch(|| ())?;
            to_stream(args, format, &mut file, Some(stop))?;
            // Ctrl-C also ends a program that feeds this one, and what it had sent is not the whole input.
            ensure!(!stop.load(Ordering::Relaxed), "interrupted; {} is unchanged", path.display());
            Ok(file.commit()?)
        }
        None => {
            ensure!(format != Format::Xqf || !io::stdout().is_terminal(), "XQF is binary: name a file with --output");
            to_stream(args, format, io::stdout().lock(), None)
        }
    }
}

fn check(args: &Args) -> anyhow::Result<()> {
    let (mut games, mut moves) = (0, 0);
    let faults = for_each_game(args, None, |record| {
        (games, moves) = (games + 1, moves + record.move_count());
        Ok(Vec::new())
    })?;
    Ok(writeln!(io::stdout(), "games: {games}, moves: {moves}, faults: {faults}")?)
}

fn to_stream(args: &Args, format: Format, output: impl Write, stop: Option<&AtomicBool>) -> anyhow::Result<()> {
    let mut writer = args.writer(output, format);
    let outcome = for_each_game(args, stop, |record| writer.write(record).context("cannot write the output"));
    let written = writer.written();
    // Standard output cannot be taken back, so a document that was begun is closed even after a failure.
    let finished = (written > 0).then(|| writer.finish()).transpose();
    outcome?;
    finished.context("cannot write the output")?;
    ensure_written(written, format)
}

fn to_folder(args: &Args, format: Format, folder: &Path) -> anyhow::Result<()> {
    let (mut written, mut number) = (0, 0);
    for_each_game(args, Some(interrupt::catch(|| ())?), |record| {
        let mut writer = args.writer(Vec::new(), format);
        let losses = writer.write(record)?;
        if writer.written() > 0 && (losses.is_empty() || !args.strict) {
            // The user did not name these files, so none that is there is replaced.
            let path = std::iter::repeat_with(|| {
                number += 1;
                folder.join(format!("game-{number:04}.{}", format.extension()))
            })
            .find(|path| !path.exists());
            let path = path.expect("the numbers do not run out");
            riverrook_files::write(&path, super::kind_of(format), writer.finish()?.get_ref())?;
            written += 1;
        }
        Ok(losses)
    })?;
    ensure_written(written, format)
}

fn ensure_written(games: usize, format: Format) -> anyhow::Result<()> {
    ensure!(games > 0, "nothing was written: {format} holds only xiangqi games");
    Ok(())
}

/// Hands the chosen games of all files to `write`, reports their faults and losses, and returns the number of those.
fn for_each_game(
    args: &Args,
    stop: Option<&AtomicBool>,
    mut write: impl FnMut(&AnyRecord) -> anyhow::Result<Vec<Loss>>,
) -> anyhow::Result<usize> {
    let chosen = args.games.clone().unwrap_or(1..=usize::MAX);
    let mut report = Report { is_strict: args.strict, count: 0, is_notation_used: false, unsuited: None };
    for path in &args.files {
        let (name, mut has_games) = (reading::name(path), false);
        let is_replaced = args.output.as_ref().is_some_and(|output| reading::is_replaced_by(path, output));
        let ensure_kept = |lost: String| {
            ensure!(!is_replaced, "{name} is also the output, and would lose something: {lost}. Name another output");
            Ok(())
        };
        let last = if is_replaced { usize::MAX } else { *chosen.end() };
        for (number, entry) in (1..=last).zip(args.read.open(path)?) {
            ensure!(!stop.is_some_and(|stop| stop.load(Ordering::Relaxed)), "interrupted at game {number} of {name}");
            let entry = entry.with_context(|| name.clone())?;
            if !chosen.contains(&number) {
                ensure_kept(format!("--games leaves out game {number}"))?;
                continue;
            }
            if let Some(guess) = entry.guessed_encoding.filter(|_| is_replaced) {
                bail!(
                    "{name} is also the output, and its encoding, {guess}, is only a guess. \
                     Name the encoding with --encoding, or name another output"
                );
            }
            if entry.has_other_text {
                ensure_kept(format!("the text around game {number}"))?;
            }
            for warning in &entry.warnings {
                ensure_kept(warning.to_string())?;
                report.warn(&format!("{name}: {warning}"))?;
            }
            let Some(mut record) = entry.record else { continue };
            has_games = true;
            report.check_notation(args.notation, record.kind())?;
            if args.name_openings {
                name_opening(&mut record);
            }
            for loss in write(&record)? {
                ensure_kept(format!("game {number}: {loss}"))?;
                let advice = if loss == Loss::FurtherGame { " (use --games N, or a folder as --output)" } else { "" };
                report.warn(&format!("{name}: game {number}: {loss}{advice}"))?;
            }
        }
        ensure!(has_games, "{name}: --games selects no readable game");
    }
    if let Some(game) = report.unsuited.filter(|_| !report.is_notation_used) {
        Notation::choose(args.notation, game).map_err(anyhow::Error::msg)?;
    }
    Ok(report.count)
}

fn name_opening(record: &mut AnyRecord) {
    let code_tag = if record.kind() == GameKind::Chess { "ECO" } else { "ECCO" };
    with_record!(record, record => {
        let Some(opening) = record.opening() else { return };
        for (tag, value) in [(code_tag, opening.code), ("Opening", opening.name)] {
            if record.tags.known(tag).is_none() {
                record.tags.set(tag, value);
            }
        }
    });
}

struct Report {
    is_strict: bool,
    count: usize,
    is_notation_used: bool,
    /// The game that the notation has been reported not to suit.
    unsuited: Option<GameKind>,
}

impl Report {
    fn warn(&mut self, message: &str) -> anyhow::Result<()> {
        if self.is_strict {
            bail!("{message}");
        }
        self.count += 1;
        // The conversion is still worth finishing when nobody reads the warnings.
        let _ = io::stderr().write_all(format!("warning: {message}\n").as_bytes());
        Ok(())
    }

    /// A file may hold both games, so only its end shows whether a notation of one of them was a mistake.
    fn check_notation(&mut self, notation: Option<Notation>, game: GameKind) -> anyhow::Result<()> {
        let Some(notation) = notation else { return Ok(()) };
        self.is_notation_used |= notation.suits(game);
        if !notation.suits(game) && self.unsuited.replace(game).is_none() {
            self.warn(&format!("{game} games are written in {}, not {notation}", Notation::default_for(game)))?;
        }
        Ok(())
    }
}
