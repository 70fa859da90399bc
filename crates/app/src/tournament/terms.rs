//! What decides a tournament's games, and so must stay the same when its job is taken up again.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io;
use std::path::{Path, PathBuf};

use riverrook_arena::{MatchSettings, Pairings, PlayerSpec};
use riverrook_engine::EngineGame;
use riverrook_rules::Notation;
use seahash::SeaHasher;
use serde_json::{Value, json};

use super::player_files::{file_of, modules_of, program_files};
use crate::job::{self, Bytes, JobFile, Line, fingerprint};
use crate::matches::{self, Openings};

#[derive(Debug)]
pub struct Terms<'a, G> {
    pub players: Vec<PlayerSpec>,
    pub pairings: Pairings,
    pub settings: MatchSettings,
    pub openings: Openings<G>,
    /// As it was asked for, if it was.
    pub opening_plies: Option<u16>,
    pub seed: u64,
    pub pgn: Option<&'a Path>,
    pub notation: Notation,
    /// Whether outside engines run on this machine, where a change in their files can be seen.
    pub is_local: bool,
}

/// A setting of the job.
struct Term {
    name: String,
    value: Value,
    /// What the value is a hash of.
    file: Option<PathBuf>,
    /// Only a job that was begun without a cluster has it.
    is_local: bool,
}

impl Term {
    fn new(name: impl Into<String>, value: Value) -> Self {
        Self { name: name.into(), value, file: None, is_local: false }
    }
}

impl<G: EngineGame> Terms<'_, G> {
    /// The players as they are started.
    pub fn completed_players(&self) -> Vec<PlayerSpec> {
        let players = self.players.iter().cloned().enumerate();
        players.map(|(place, player)| matches::with_defaults(player, place, self.seed)).collect()
    }

    /// `None` if the games are not written down.
    pub fn pgn_notation(&self) -> Option<Notation> {
        self.pgn.map(|_| self.notation)
    }

    /// Tells these terms, under this build of Riverrook, from all others.
    pub fn key(&self, asked_seed: Option<u64>) -> anyhow::Result<String> {
        let values = Vec::from_iter(self.list()?.into_iter().map(|term| term.value));
        Ok(fingerprint(&(job::build(), asked_seed, values))?.replace('#', ""))
    }

    pub(super) fn require_of(&self, job: &mut JobFile) -> anyhow::Result<()> {
        for Term { name, value, file, is_local } in self.list()? {
            if is_local && job.is_begun() && job.recall::<Value>(&name).is_none() {
                continue;
            }
            job.require(&name, value).map_err(|refusal| match file {
                Some(file) => refusal.context(format!("{} has changed", file.display())),
                None => refusal,
            })?;
        }
        Ok(())
    }

    fn list(&self) -> anyhow::Result<Vec<Term>> {
        let mut terms = vec![Term::new("--game", json!(G::KIND))];
        for (place, mut player) in self.completed_players().into_iter().enumerate() {
            let name = player_name(place);
            terms.push(Term::new(&name, json!(player.to_string())));
            let file = file_of(&mut player).filter(|path| path.is_file()).cloned();
            let content = file.as_ref().and_then(|path| fs::read(path).ok());
            let hash = content.map(|content| fingerprint(&Bytes(content))).transpose()?;
            terms.push(Term { file, ..Term::new(format!("{name}'s file"), json!(hash)) });
            for path in modules_of(&player) {
                let name = format!("{name}'s {}", path.file_name().unwrap_or_default().display());
                terms.push(Term { name, value: json!(digest(&path).ok()), file: Some(path), is_local: false });
            }
            for (part, path) in program_files(&player).into_iter().filter(|_| self.is_local) {
                let (name, value) = (format!("{name}'s {part}"), json!(digest(&path).ok()));
                terms.push(Term { name, value, file: Some(path), is_local: true });
            }
        }
        // So a shorter line-up is refused by the name of the player that it lacks.
        terms.push(Term::new(player_name(self.players.len()), Value::Null));

        let MatchSettings { games, margin, adjudication, sprt, .. } = self.settings;
        let sources = Vec::from_iter(self.openings.sources.iter().map(Line::pack));
        terms.extend([
            Term::new("--gauntlet", json!((self.pairings == Pairings::Gauntlet).then_some(true))),
            Term::new("--sprt", json!(sprt.map(|test| [test.elo0, test.elo1, test.alpha, test.beta]))),
            Term::new("--games", json!(games)),
            Term::new("--time-margin", json!(crate::millis(margin))),
            Term::new("--win", json!(adjudication.win)),
            Term::new("--draw", json!(adjudication.draw)),
            Term::new("--max-moves", json!(adjudication.max_moves)),
            Term::new("--pgn", json!(self.pgn.map(Path::to_string_lossy))),
            Term::new("--notation", json!(self.pgn_notation())),
            Term::new("--opening-plies", json!(self.opening_plies)),
            Term::new("--chess960", json!(self.openings.chess960_start().is_some())),
            Term::new("the openings", json!(fingerprint(&sources)?)),
        ]);
        Ok(terms)
    }
}

fn player_name(place: usize) -> String {
    match place {
        0 => "the first player".to_owned(),
        1 => "the second player".to_owned(),
        _ => format!("player {}", place + 1),
    }
}

/// A hash that is quick for a program of a hundred megabytes.
fn digest(path: &Path) -> io::Result<String> {
    let mut hasher = SeaHasher::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(format!("#{:016x}", hasher.finish()))
}
