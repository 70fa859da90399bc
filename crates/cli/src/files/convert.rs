//! `riverrook convert`

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use riverrook_app::records::inputs::is_standard_stream;
use riverrook_app::records::{Conversion, Totals, WriteOptions, format_of};
use riverrook_engine::Signals;
use riverrook_records::{Encoding, Format};
use riverrook_rules::Notation;

use super::reading::ReadArgs;
use crate::interrupt;
use crate::output::warn;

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
    match (first.parse(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a number from 1, or a range such as 3-10".into()),
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(!args.json || args.to.is_none_or(|to| to == Format::Json), "--json and --to name different formats");
    let output = args.output.as_deref().filter(|path| !is_standard_stream(path));
    let format = match (args.to, output) {
        (Some(format), _) => format,
        _ if args.json => Format::Json,
        (None, Some(path)) => format_of(path)?,
        (None, None) => Format::Pgn,
    };
    let conversion = Conversion {
        inputs: args.read.inputs(&args.files),
        options: WriteOptions::new(format, args.notation, args.output_encoding)?,
        games: args.games.clone().unwrap_or(1..=usize::MAX),
        name_openings: args.name_openings,
        strict: args.strict,
        // Stopping in order lets the draft of a file be removed.
        signals: if output.is_some() { interrupt::stop_signals()? } else { Signals::default() },
        warn,
    };
    match output {
        Some(folder) if folder.is_dir() => conversion.to_folder(folder),
        Some(path) => conversion.to_file(path),
        None if args.check => {
            let Totals { games, moves, faults } = conversion.check()?;
            Ok(writeln!(io::stdout(), "games: {games}, moves: {moves}, faults: {faults}")?)
        }
        None => {
            ensure!(format != Format::Xqf || !io::stdout().is_terminal(), "XQF is binary: name a file with --output");
            conversion.to_stream(io::stdout().lock())
        }
    }
}
