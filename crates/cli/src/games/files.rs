//! The files that games come from.

use std::path::Path;

use anyhow::Context;
use riverrook_app::records::inputs;
use riverrook_records::{Entry, ReadOptions};

/// The games of a file, or of standard input for `-`, one at a time.
pub fn read_games(path: &Path, options: ReadOptions) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Entry>>> {
    Ok(inputs::open(path, &options)?.map(|entry| entry.with_context(|| cannot_read(path))))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", inputs::name(path))
}
