//! `riverrook library import`

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use riverrook_app::counted;
use riverrook_app::library::{FilesReport, ImportEvent, collections, import_files};
use riverrook_library::{Imported, Library};

use super::HOME;
use crate::files::reading::ReadArgs;
use crate::{interrupt, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files of games, folders of them, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Put them inside this collection
    #[arg(long, value_name = "COLLECTION")]
    into: Option<String>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadArgs,
}

impl Args {
    pub fn run(&self, library: &Library) -> anyhow::Result<()> {
        let (files, signals) = (self.reading.inputs(&self.paths), interrupt::stop_signals()?);
        let parent = self.into.as_ref().map(|name| collections::named(library, HOME, name)).transpose()?;
        let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("{human_pos} games read")?);
        let tell = |event: ImportEvent| match event {
            ImportEvent::GameRead => bar.inc(1),
            ImportEvent::Warning(warning) => bar.suspend(|| output::warn(&warning)),
            ImportEvent::Skipped(file) => {
                bar.suspend(|| output::say(&format!("{} {file}", if file.was_named { "error:" } else { "skipped" })));
            }
        };
        let (report, outcome) = import_files(library, HOME, &files, parent.map(|parent| parent.id), &signals, tell);
        bar.finish_and_clear();
        if self.json {
            output::json(&report)?;
        } else {
            print(&report)?;
        }
        outcome
    }
}

fn print(FilesReport { imported: Imported { added, duplicates, .. }, skipped }: &FilesReport) -> io::Result<()> {
    let others = skipped.iter().filter(|file| !file.was_named).count() as u64;
    let parts = [
        Some(format!("Imported {}", counted(*added, "game"))),
        (*duplicates > 0).then(|| format!("{duplicates} already in the library")),
        (others > 0).then(|| format!("{} skipped", counted(others, "file"))),
    ];
    writeln!(io::stdout(), "{}.", Vec::from_iter(parts.into_iter().flatten()).join("; "))
}
