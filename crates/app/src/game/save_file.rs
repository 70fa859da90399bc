//! The file that a terminal game is kept in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use riverrook_files::{Kind, is_occupied, is_same_file, vacant_name};
use riverrook_records::{AnyRecord, ReadOptions};

use super::saved;
use crate::records::inputs;

#[derive(Clone, Debug)]
pub struct SaveFile {
    path: PathBuf,
    /// What it held when it was last read or written.
    content: Vec<u8>,
}

impl SaveFile {
    /// The file at `path`, which must be empty unless it is the `present` one.
    pub fn at(path: PathBuf, present: Option<&Self>) -> anyhow::Result<Self> {
        if let Some(file) = present.filter(|file| is_same_file(&file.path, &path)) {
            return Ok(file.clone());
        }
        ensure!(!is_occupied(&path), "{} exists and will not be overwritten: choose another name", path.display());
        Ok(Self { path, content: Vec::new() })
    }

    /// Reads the last game of a file, and takes the file over if it holds just that.
    pub fn resume(path: &Path, warn: fn(&str)) -> anyhow::Result<(AnyRecord, Option<Self>)> {
        let mut last = None;
        for (index, entry) in inputs::entries(path, &ReadOptions::default())?.enumerate() {
            last = Some((index, entry?));
        }
        let (index, entry) = last.with_context(|| inputs::cannot_read(path))?;
        entry.warnings.iter().for_each(|warning| warn(&format!("warning: {}: {warning}", path.display())));
        let is_ours = index == 0 && saved::is_replaceable(&entry);
        let file = if is_ours { Some(Self { path: path.into(), content: fs::read(path)? }) } else { None };
        Ok((entry.record.with_context(|| format!("cannot read the last game of {}", path.display()))?, file))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Moves on to another name if someone else has changed the file.
    pub fn write(&mut self, pgn: String, warn: fn(&str)) -> anyhow::Result<()> {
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
