//! Converts files of any size, a game at a time.

use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use riverrook_engine::Signals;
use riverrook_files::Output;
use riverrook_records::{AnyRecord, Format, Loss, with_record};
use riverrook_rules::{GameKind, Notation};

use super::{Inputs, WriteOptions, inputs, kind_of};

const BUFFER_BYTES: usize = 64 << 10;

/// The format that the name of an output asks for, or else PGN.
pub fn format_of(output: &Path) -> anyhow::Result<Format> {
    let extension = output.extension().filter(|_| !output.is_dir()).unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("svg") => bail!("convert writes no pictures; draw a position with `riverrook show --svg FILE`"),
        Some("cbf" | "cbr" | "cbl") => bail!("CBF, CBR and CBL cannot be written; CCBridge also opens .xqf and .pgn"),
        _ => Ok(Format::of_path(output).unwrap_or(Format::Pgn)),
    }
}

#[derive(Debug)]
pub struct Conversion {
    pub inputs: Inputs,
    pub options: WriteOptions,
    /// The games to take of each file, counted from 1.
    pub games: RangeInclusive<usize>,
    /// Add the code and name of the opening to games that lack them.
    pub name_openings: bool,
    /// Fail at the first fault or loss.
    pub strict: bool,
    pub signals: Signals,
    /// Hears of each fault and loss.
    pub warn: fn(&str),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub games: usize,
    pub moves: usize,
    /// The faults of the input, and what the output could not hold.
    pub faults: usize,
}

impl Conversion {
    /// Reads the games and writes nothing.
    pub fn check(&self) -> anyhow::Result<Totals> {
        self.for_each_game(None, |_| Ok(Vec::new()))
    }

    pub fn to_stream(&self, output: impl Write) -> anyhow::Result<()> {
        self.write(output, None)
    }

    /// The file may be one of the inputs, if nothing of that is lost.
    pub fn to_file(&self, path: &Path) -> anyhow::Result<()> {
        let mut file = Output::create(path, kind_of(self.options.format))?;
        self.write(&mut file, Some(path))?;
        // Ctrl-C also ends a program that feeds this one, and what it had sent is not the whole input.
        ensure!(!self.signals.is_stopped(), "interrupted; {} is unchanged", path.display());
        Ok(file.commit()?)
    }

    /// Writes one file a game. The user did not name these files, so none that is there is replaced.
    pub fn to_folder(&self, folder: &Path) -> anyhow::Result<()> {
        let format = self.options.format;
        let paths = (1_u64..).map(|number| folder.join(format!("game-{number:04}.{}", format.extension())));
        let (mut vacant_paths, mut written) = (paths.filter(|path| !path.exists()), 0);
        self.for_each_game(None, |record| {
            let mut writer = self.options.writer(Vec::new());
            let losses = writer.write(record)?;
            if writer.written() > 0 && (losses.is_empty() || !self.strict) {
                let path = vacant_paths.next().expect("the numbers do not run out");
                riverrook_files::write(&path, kind_of(format), &writer.finish()?)?;
                written += 1;
            }
            Ok(losses)
        })?;
        self.ensure_written(written)
    }

    fn write(&self, output: impl Write, path: Option<&Path>) -> anyhow::Result<()> {
        let mut writer = self.options.writer(BufWriter::with_capacity(BUFFER_BYTES, output));
        let outcome = self.for_each_game(path, |record| writer.write(record).context("cannot write the output"));
        let written = writer.written();
        // Standard output cannot be taken back, so a document that was begun is closed even after a failure.
        let finished = if written > 0 { writer.finish().map(drop) } else { Ok(()) };
        outcome?;
        finished.context("cannot write the output")?;
        self.ensure_written(written)
    }

    fn ensure_written(&self, games: usize) -> anyhow::Result<()> {
        ensure!(games > 0, "nothing was written: {} holds only xiangqi games", self.options.format);
        Ok(())
    }

    /// Hands the chosen games of all files to `write`, and reports their faults and losses.
    fn for_each_game(
        &self,
        output: Option<&Path>,
        mut write: impl FnMut(&AnyRecord) -> anyhow::Result<Vec<Loss>>,
    ) -> anyhow::Result<Totals> {
        let mut pass = Pass { conversion: self, totals: Totals::default(), is_notation_used: false, unsuited: None };
        for path in &self.inputs.paths {
            let is_replaced = output.is_some_and(|output| inputs::is_replaced_by(path, output));
            pass.convert_file(path, is_replaced, &mut write)?;
        }
        // A file may hold both games, so only the end shows whether a notation of one of them was a mistake.
        if let Some(game) = pass.unsuited
            && !pass.is_notation_used
        {
            Notation::choose(self.options.notation, game).map_err(anyhow::Error::msg)?;
        }
        Ok(pass.totals)
    }
}

/// What one pass over the inputs has met so far.
struct Pass<'a> {
    conversion: &'a Conversion,
    totals: Totals,
    is_notation_used: bool,
    /// The game that the notation has been reported not to suit.
    unsuited: Option<GameKind>,
}

impl Pass<'_> {
    fn convert_file(
        &mut self,
        path: &Path,
        is_replaced: bool,
        mut write: impl FnMut(&AnyRecord) -> anyhow::Result<Vec<Loss>>,
    ) -> anyhow::Result<()> {
        let Conversion { inputs: Inputs { options, .. }, games, name_openings, signals, .. } = self.conversion;
        let (name, games_before) = (inputs::name(path), self.totals.games);
        let ensure_kept = |lost: String| {
            ensure!(!is_replaced, "{name} is also the output, and would lose something: {lost}. Name another output");
            Ok(())
        };
        let last = if is_replaced { usize::MAX } else { *games.end() };
        for (number, entry) in (1..=last).zip(inputs::open(path, options)?) {
            ensure!(!signals.is_stopped(), "interrupted at game {number} of {name}");
            let entry = entry.with_context(|| name.clone())?;
            if !games.contains(&number) {
                ensure_kept(format!("--games leaves out game {number}"))?;
                continue;
            }
            if is_replaced && let Some(guess) = entry.guessed_encoding {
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
                self.warn(&format!("{name}: {warning}"))?;
            }
            let Some(mut record) = entry.record else { continue };
            self.totals.games += 1;
            self.totals.moves += record.move_count();
            self.check_notation(record.kind())?;
            if *name_openings {
                name_opening(&mut record);
            }
            for loss in write(&record)? {
                ensure_kept(format!("game {number}: {loss}"))?;
                let advice = if loss == Loss::FurtherGame { " (use --games N, or a folder as --output)" } else { "" };
                self.warn(&format!("{name}: game {number}: {loss}{advice}"))?;
            }
        }
        ensure!(self.totals.games > games_before, "{name}: --games selects no readable game");
        Ok(())
    }

    fn warn(&mut self, message: &str) -> anyhow::Result<()> {
        ensure!(!self.conversion.strict, "{message}");
        self.totals.faults += 1;
        (self.conversion.warn)(message);
        Ok(())
    }

    fn check_notation(&mut self, game: GameKind) -> anyhow::Result<()> {
        let Some(notation) = self.conversion.options.notation else { return Ok(()) };
        if notation.suits(game) {
            self.is_notation_used = true;
        } else if self.unsuited.is_none() {
            self.unsuited = Some(game);
            self.warn(&format!("{game} games are written in {}, not {notation}", Notation::default_for(game)))?;
        }
        Ok(())
    }
}

fn name_opening(record: &mut AnyRecord) {
    let code_tag = record.kind().opening_code_tag();
    with_record!(record, record => {
        let Some(opening) = record.opening() else { return };
        for (tag, value) in [(code_tag, opening.code), ("Opening", opening.name)] {
            if record.tags.known(tag).is_none() {
                record.tags.set(tag, value);
            }
        }
    });
}
