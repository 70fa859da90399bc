//! A tournament's finished games, in its table, its job file and its PGN, so that it can go on after a kill.
//!
//! A game goes to the job file first. The PGN is checked against that file, and completed from it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, ensure};
use riverrook_arena::{Ending, Fingerprint, FinishedGame, PlayerKind, Schedule, Standing, StartError, Table};
use riverrook_engine::EngineGame;
use riverrook_files::PgnLog;
use riverrook_rules::{Game, Notation};
use serde::{Deserialize, Serialize};

use super::Terms;
use crate::job::JobFile;

/// A game as the job file keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finished {
    pub index: u32,
    /// White's and Black's.
    pub names: [String; 2],
    #[serde(flatten)]
    pub ending: Ending,
    pub pgn: Option<String>,
    pub fingerprint: Option<Fingerprint>,
}

impl Finished {
    /// It has its PGN if there is a `notation`.
    pub fn new<G: Game>(game: FinishedGame<G>, notation: Option<Notation>) -> anyhow::Result<Self> {
        let pgn = match notation {
            Some(notation) => Some(game.record()?.to_pgn(notation)),
            None => None,
        };
        let fingerprint = Some(Fingerprint::of(&game.game));
        Ok(Self { index: game.index, names: game.names, ending: game.ending, pgn, fingerprint })
    }
}

#[derive(Debug)]
pub struct Ledger {
    job: Option<JobFile>,
    results: Results,
    has_own_player: bool,
}

#[derive(Debug)]
struct Results {
    table: Table,
    log: Option<PgnLog>,
    played: Played,
}

/// The indexes of the finished games. They end nearly in order, so it stays small.
#[derive(Clone, Debug, Default)]
pub struct Played {
    all_before: u32,
    later: BTreeSet<u32>,
}

impl Played {
    pub fn contains(&self, index: u32) -> bool {
        index < self.all_before || self.later.contains(&index)
    }

    fn insert(&mut self, index: u32) {
        self.later.insert(index);
        while self.later.remove(&self.all_before) {
            self.all_before += 1;
        }
    }
}

impl Ledger {
    /// Counts the games that are in `job` already, if it has these very terms. A player's games may correct its name.
    pub fn open<G: EngineGame>(mut job: Option<JobFile>, terms: &Terms<G>, names: Vec<String>) -> anyhow::Result<Self> {
        let schedule = Schedule::new(names.len(), terms.pairings, terms.settings.games);
        let table = Table::new(names, schedule.ok_or(StartError::TooManyGames)?, terms.settings.sprt);
        if let Some(job) = &mut job {
            terms.require_of(job)?;
        }
        let log = terms.pgn.map(|path| open_log(path, job.as_mut())).transpose()?;
        let mut results = Results { table, log, played: Played::default() };
        if let Some(job) = &mut job {
            let advice = job.advice();
            job.replay(|games: Vec<Finished>| {
                games.iter().try_for_each(|game| {
                    results.count(game).with_context(|| format!("the job's file is damaged: {advice}"))?;
                    results.write(game)
                })
            })?;
        }
        let has_own_player = terms.players.iter().any(|player| !matches!(player.kind, PlayerKind::Command(_)));
        Ok(Self { job, results, has_own_player })
    }

    pub fn table(&self) -> &Table {
        &self.results.table
    }

    pub fn played(&self) -> Played {
        self.results.played.clone()
    }

    pub fn is_over(&self) -> bool {
        let table = self.table();
        table.games() >= table.schedule.total() || table.matches.iter().any(Standing::is_test_over)
    }

    /// Whether the same command would go on from here.
    pub fn can_resume(&self) -> bool {
        !self.is_over() && self.job.as_ref().is_some_and(JobFile::is_begun)
    }

    /// Refuses to add games to those that another build of the engine has played.
    pub fn check_build(&self) -> anyhow::Result<()> {
        let Some(job) = &self.job else { return Ok(()) };
        ensure!(
            self.is_over() || !self.has_own_player || job.other_build().is_none(),
            "this Riverrook is not the player of those games, so it adds none: {}",
            job.advice()
        );
        Ok(())
    }

    /// Keeps games that have ended together, and reports each with the table after it.
    pub fn add(&mut self, games: &[Finished], mut report: impl FnMut(&Finished, &Table)) -> anyhow::Result<()> {
        let stored = self.job.as_mut().map_or(Ok(()), |job| job.append(&games));
        match self.job.take_if(|job| stored.is_err() && job.is_dispensable) {
            Some(job) => job.finish(),
            None => stored?,
        }
        for game in games {
            self.results.count(game)?;
            report(game, &self.results.table);
            self.results.write(game)?;
        }
        Ok(())
    }

    /// Deletes the job's file if the tournament is over. Its result must be safe by then.
    pub fn close(self) {
        let is_over = self.is_over();
        if let Some(job) = self.job.filter(|_| is_over) {
            job.finish();
        }
    }
}

impl Results {
    fn count(&mut self, game: &Finished) -> anyhow::Result<()> {
        let is_due = game.index < self.table.schedule.total() && !self.played.contains(game.index);
        ensure!(is_due, "the game with the index {} is one too many", game.index);
        self.played.insert(game.index);
        for (place, name) in self.table.schedule.fixture(game.index).seats.into_iter().zip(&game.names) {
            self.table.rename(place, name);
        }
        self.table.add(game.index, &game.ending, game.fingerprint);
        Ok(())
    }

    fn write(&mut self, game: &Finished) -> anyhow::Result<()> {
        if let (Some(log), Some(pgn)) = (&mut self.log, &game.pgn) {
            log.append(pgn)?;
        }
        Ok(())
    }
}

fn open_log(path: &Path, job: Option<&mut JobFile>) -> anyhow::Result<PgnLog> {
    const START: &str = "the PGN file's length";
    let mut log = PgnLog::open(path)?;
    if let Some(job) = job {
        let start = job.recall(START).unwrap_or(log.start());
        job.require(START, start)?;
        log.resume(start)?;
    }
    Ok(log)
}
