//! The PGN file of a match that may have been stopped at any byte.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::{JobFile, cannot_write};

const START: &str = "the PGN file's length";

/// Takes all of a job's games from the first, and writes the part that the file lacks. It never removes anything.
#[derive(Debug)]
pub struct ResumedLog {
    path: PathBuf,
    file: File,
    /// The bytes from earlier runs that no game has been checked against yet.
    unchecked: u64,
    /// What parts the first game from text that was there before the job.
    separator: &'static str,
}

impl ResumedLog {
    pub fn open(path: &Path, job: &mut JobFile) -> anyhow::Result<Self> {
        let mut file = riverrook_files::append_to_pgn(path)?;
        let length = file.metadata()?.len();
        let recorded = job.recall(START).unwrap_or(length);
        job.require(START, recorded)?;
        let start = if length == 0 { 0 } else { recorded };
        ensure!(start <= length, changed(path));
        if start < length {
            file.seek(SeekFrom::Start(start))?;
        }
        Ok(Self { path: path.into(), file, unchecked: length - start, separator: if start > 0 { "\n" } else { "" } })
    }

    pub fn append(&mut self, pgn: &str) -> anyhow::Result<()> {
        let text = [std::mem::take(&mut self.separator), pgn].concat();
        let mut present = Vec::new();
        self.unchecked -= (&self.file).take(self.unchecked.min(text.len() as u64)).read_to_end(&mut present)? as u64;
        let missing = text.as_bytes().strip_prefix(&present[..]).with_context(|| changed(&self.path))?;
        self.file.write_all(missing).with_context(|| cannot_write(&self.path))
    }
}

fn changed(path: &Path) -> String {
    format!("{} has changed since the job stopped: move it away, and the job writes its games anew", path.display())
}
