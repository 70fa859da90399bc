//! The files that games come from and go to.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use riverrook_app::records::inputs;
use riverrook_records::{Entry, ReadOptions};

/// The games of a file, or of standard input for `-`, one at a time.
pub fn read_games(path: &Path, options: ReadOptions) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Entry>>> {
    Ok(inputs::open(path, &options)?.map(|entry| entry.with_context(|| cannot_read(path))))
}

/// A PGN file that grows by a whole game at a time, so that a kill keeps every finished one.
#[derive(Debug)]
pub struct PgnLog {
    path: PathBuf,
    file: File,
    /// What parts the next game from text that is there already.
    separator: &'static str,
}

impl PgnLog {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let file = riverrook_files::append_to_pgn(path)?;
        let separator = if file.metadata()?.len() > 0 { "\n" } else { "" };
        Ok(Self { path: path.to_owned(), file, separator })
    }

    pub fn append(&mut self, pgn: &str) -> anyhow::Result<()> {
        let text = [std::mem::take(&mut self.separator), pgn].concat();
        self.file.write_all(text.as_bytes()).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", inputs::name(path))
}
