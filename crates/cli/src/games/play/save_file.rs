//! The file that a terminal game is kept in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use riverrook_files::{Kind, is_occupied, vacant_name};

use crate::games::view::warn;

#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    /// What it held when it was last read or written.
    content: Vec<u8>,
}

impl SaveFile {
    /// Refuses a file that holds anything.
    pub fn new(path: PathBuf) -> anyhow::Result<Self> {
        ensure!(!is_occupied(&path), "{} exists and will not be overwritten: choose another name", path.display());
        Ok(Self { path, content: Vec::new() })
    }

    /// Takes over a file that holds just the game.
    pub fn resumed(path: PathBuf) -> anyhow::Result<Self> {
        Ok(Self { content: fs::read(&path)?, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Moves on to another name if someone else has changed the file.
    pub fn write(&mut self, pgn: String) -> anyhow::Result<()> {
        if is_occupied(&self.path) && fs::read(&self.path)? != self.content {
            let other = vacant_name(&self.path, "new");
            warn(&format!("{} has been changed, so the game goes on in {}.", self.path.display(), other.display()));
            self.path = other;
        }
        riverrook_files::write(&self.path, Kind::Pgn, pgn.as_bytes())?;
        self.content = pgn.into_bytes();
        Ok(())
    }
}
