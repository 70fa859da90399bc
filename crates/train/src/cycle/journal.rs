//! What a learning loop has done and is doing: the file `loop.json`, which is also the recipe of its networks.

use std::path::Path;
use std::{fs, io};

use riverrook_files::Kind;
use riverrook_rules::GameKind;
use serde::{Deserialize, Serialize};

use crate::{Error, fit};

const FILE_NAME: &str = "loop.json";
const VERSION: u8 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Journal {
    version: u8,
    pub game: GameKind,
    pub seed: u64,
    /// Whether the first network knew material values alone.
    #[serde(default)]
    pub from_nothing: bool,
    /// Numbered from 1. Only the last can be unfinished.
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    /// The positions to generate, and the nodes for each.
    pub positions: u64,
    pub nodes: u64,
    /// Whether most games are broken off where the ending begins.
    #[serde(default)]
    pub middlegames: bool,
    /// The candidate is fitted to the games from this round on.
    pub first_data: usize,
    pub fit: fit::Settings,
    /// The nodes for each move of the match, and the games after which an undecided one counts as failed.
    pub test_nodes: u64,
    pub test_games: u32,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Generating,
    Fitting,
    Testing,
    Finished(Trial),
}

/// How a candidate did against the best network before it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub promoted: bool,
    pub games: u32,
    pub elo: Option<f64>,
    pub elo_error: Option<f64>,
}

impl Round {
    pub fn trial(&self) -> Option<Trial> {
        if let Stage::Finished(trial) = self.stage { Some(trial) } else { None }
    }
}

impl Journal {
    pub(super) fn new(game: GameKind, seed: u64, from_nothing: bool) -> Self {
        Self { version: VERSION, game, seed, from_nothing, rounds: Vec::new() }
    }

    /// The journal of the loop in `folder`, if one has begun there.
    pub fn read(folder: &Path) -> Result<Option<Self>, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u8,
        }
        let path = folder.join(FILE_NAME);
        let text = match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(Error::io(&path))?,
        };
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str(text) {
            Ok(Versioned { version }) if version > VERSION => Err(Error::Version { path, version }),
            _ => serde_json::from_str(text).map(Some).map_err(|cause| Error::BadJournal { path, cause }),
        }
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), Error> {
        let json = serde_json::to_vec_pretty(self).expect("a journal is plain data");
        Ok(riverrook_files::write(&folder.join(FILE_NAME), Kind::Journal, &json)?)
    }

    /// The number of rounds that are over.
    pub fn finished(&self) -> usize {
        self.rounds.iter().take_while(|round| round.trial().is_some()).count()
    }

    /// The last round whose candidate passed, or 0 for the network that the loop began with.
    pub fn best(&self) -> usize {
        self.last_promoted(|_| true)
    }

    /// As [`best`](Self::best), among the rounds that `counts` accepts.
    pub(super) fn last_promoted(&self, counts: impl Fn(&Round) -> bool) -> usize {
        let passed = |round: &Round| counts(round) && round.trial().is_some_and(|trial| trial.promoted);
        self.rounds.iter().rposition(passed).map_or(0, |index| index + 1)
    }
}
