//! A PGN file that grows.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Kind, is_occupied};

/// A PGN file that grows by a whole game at a time, so that a kill keeps every finished one. It never removes anything.
#[derive(Debug)]
pub struct PgnLog {
    path: PathBuf,
    file: File,
    /// Where the first game goes.
    start: u64,
    /// The bytes from earlier runs that no game has been checked against yet.
    unchecked: u64,
    is_begun: bool,
}

impl PgnLog {
    /// What the file holds already must be PGN in UTF-8, since no reader could take a mixture apart.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Kind::Pgn.require_of(path)?;
        let (is_occupied, io) = (is_occupied(path), Error::io(path));
        if is_occupied && !is_utf8(path).map_err(&io)? {
            return Err(Error::NotUtf8(path.display().to_string()));
        }
        // A pipe that its writer could also read would never be seen to close.
        let file = File::options().read(is_occupied).append(true).create(true).open(path).map_err(&io)?;
        let start = file.metadata().map_err(&io)?.len();
        Ok(Self { path: path.to_owned(), file, start, unchecked: 0, is_begun: false })
    }

    /// The length that the file had before its first game.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// Goes on with a log that had this `start`, and may have been stopped at any byte. It is then given all its games
    /// again, and writes the part that the file lacks.
    pub fn resume(&mut self, start: u64) -> Result<(), Error> {
        if self.start > 0 {
            self.unchecked = self.start.checked_sub(start).ok_or_else(|| Error::NotTheLog(self.path.clone()))?;
            self.start = self.file.seek(SeekFrom::Start(start)).map_err(Error::io(&self.path))?;
        }
        Ok(())
    }

    pub fn append(&mut self, pgn: &str) -> Result<(), Error> {
        let follows_other_text = !std::mem::replace(&mut self.is_begun, true) && self.start > 0;
        let text = if follows_other_text { format!("\n{pgn}") } else { pgn.into() };
        let (mut present, io) = (Vec::new(), Error::io(&self.path));
        let mut earlier = (&self.file).take(self.unchecked.min(text.len() as u64));
        self.unchecked -= earlier.read_to_end(&mut present).map_err(&io)? as u64;
        let missing = text.as_bytes().strip_prefix(&present[..]).ok_or_else(|| Error::NotTheLog(self.path.clone()))?;
        self.file.write_all(missing).map_err(io)
    }
}

/// A character that is cut short does not count against it, since a kill may leave one.
fn is_utf8(path: &Path) -> io::Result<bool> {
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        if str::from_utf8(&line?).is_err_and(|error| error.error_len().is_some()) {
            return Ok(false);
        }
    }
    Ok(true)
}
