//! `riverrook library edit`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use riverrook_app::App;
use riverrook_app::library::{Entry, RevertRequest, SaveRequest};
use riverrook_app::records::{GameRecord, Inputs};

use super::HOME;
use crate::output::warn;

#[derive(Debug, clap::Args)]
pub struct Args {
    id: i64,
    /// Replace the game with the one in this file
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Set a tag, or with no value remove it
    #[arg(long, value_name = "NAME=VALUE")]
    tag: Vec<String>,
    /// Bring an earlier version back
    #[arg(long, value_name = "VERSION", conflicts_with_all = ["file", "tag"])]
    revert: Option<i64>,
}

impl Args {
    pub fn run(self, app: &App) -> anyhow::Result<()> {
        let mut entry = Entry::open(app, HOME, self.id, None)?;
        let revision = entry.revision;
        if let Some(version) = self.revert {
            entry = RevertRequest { revision, version }.apply(app, HOME, self.id, None)?;
        } else if self.file.is_some() || !self.tag.is_empty() {
            let mut record = self.file.map_or(Ok(entry.record), only_game)?;
            for tag in &self.tag {
                let (name, value) = tag.split_once('=').with_context(|| format!("write NAME=VALUE, not {tag:?}"))?;
                record.set_tag(name, value)?;
            }
            entry = SaveRequest { revision, record }.apply(app, HOME, self.id, None)?;
        }
        entry.losses.iter().for_each(|loss| warn(loss));
        let versions = Vec::from_iter(entry.versions.iter().map(|version| version.revision.to_string()));
        let listed = if versions.is_empty() { "none".into() } else { versions.join(", ") };
        Ok(writeln!(io::stdout(), "Game {} is at version {}. Earlier versions: {listed}.", self.id, entry.revision)?)
    }
}

fn only_game(path: PathBuf) -> anyhow::Result<GameRecord> {
    let inputs = Inputs { paths: vec![path], options: Default::default() };
    let games: Vec<_> = inputs.games(warn).take(2).collect::<Result<_, _>>()?;
    ensure!(games.len() == 1, "{} holds more than one game", inputs.paths[0].display());
    Ok(GameRecord::new(&games[0], None)?)
}
