//! A PGN file that grows.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Kind, is_occupied};

/// A PGN file that grows by a whole game at a time, so that a kill keeps every finished one.
#[derive(Debug)]
pub struct PgnLog {
    path: PathBuf,
    file: File,
    /// What parts the next game from text that is there already.
    separator: &'static str,
}

impl PgnLog {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = append_to_pgn(path)?;
        let separator = if file.metadata().map_err(Error::io(path))?.len() > 0 { "\n" } else { "" };
        Ok(Self { path: path.to_owned(), file, separator })
    }

    pub fn append(&mut self, pgn: &str) -> Result<(), Error> {
        let text = [std::mem::take(&mut self.separator), pgn].concat();
        self.file.write_all(text.as_bytes()).map_err(Error::io(&self.path))
    }
}

/// Creates or opens a file to read, and to add games to. What it holds already must be PGN in UTF-8, since no reader
/// could take a mixture apart.
pub fn append_to_pgn(path: &Path) -> Result<File, Error> {
    Kind::Pgn.require_of(path)?;
    let is_occupied = is_occupied(path);
    if is_occupied && !is_utf8(path).map_err(Error::io(path))? {
        return Err(Error::NotUtf8(path.display().to_string()));
    }
    // A pipe that its writer could also read would never be seen to close.
    File::options().read(is_occupied).append(true).create(true).open(path).map_err(Error::io(path))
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
