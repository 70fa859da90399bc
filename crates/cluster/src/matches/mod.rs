//! A match: a task is a pair of games.

mod pairs;

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::ensure;
pub use pairs::Finished;
pub(crate) use pairs::MatchWork;
use pairs::{PackedPlayer, Pair};
use riverrook_app::matches::{self, Openings};
use riverrook_arena::{MatchSettings, PlayerKind, PlayerSpec, Standing};
use riverrook_engine::EngineGame;
use riverrook_files::PgnLog;
use riverrook_rules::Notation;

use crate::job::fingerprint;
use crate::work::Line;
use crate::{Cluster, JobFile, Notice};

/// All that decides a match's games, and must stay the same when its job is taken up again.
#[derive(Debug)]
pub struct Request<'a, G> {
    pub players: [PlayerSpec; 2],
    pub settings: MatchSettings,
    pub openings: Openings<G>,
    /// As it was asked for, if it was.
    pub opening_plies: Option<u16>,
    pub seed: u64,
    pub pgn: Option<&'a Path>,
    pub notation: Notation,
}

/// A match with the games that it has so far.
#[derive(Debug)]
pub struct MatchJob<G> {
    file: JobFile,
    work: MatchWork,
    settings: MatchSettings,
    openings: Openings<G>,
    results: Results,
    stored_pairs: usize,
    has_own_player: bool,
}

#[derive(Debug)]
struct Results {
    standing: Standing,
    log: Option<PgnLog>,
}

/// Opens the job's file, and gives the match's seed: the one asked for, the job's own or a new one.
pub fn open_job(
    cluster: &Cluster,
    pgn: Option<&Path>,
    seed: Option<u64>,
    say: Notice,
) -> anyhow::Result<(JobFile, u64)> {
    let mut file = cluster.open_job::<MatchWork>(pgn, say)?;
    let seed = seed.or(file.recall("--seed")).unwrap_or_else(matches::fresh_seed);
    file.require("--seed", seed)?;
    Ok((file, seed))
}

impl<G: EngineGame> MatchJob<G> {
    /// Counts the games that are in `file` already, if it is the job of this very request.
    pub fn resume(mut file: JobFile, request: Request<G>) -> anyhow::Result<Self> {
        let settings = request.settings;
        let players = [0, 1].map(|place| matches::with_defaults(request.players[place].clone(), place, request.seed));
        let work = MatchWork {
            game: G::KIND,
            players: [PackedPlayer::pack::<G>(&players[0])?, PackedPlayer::pack::<G>(&players[1])?],
            margin: settings.margin,
            adjudication: settings.adjudication,
            notation: request.pgn.map(|_| request.notation),
        };
        require_same(&mut file, &request, &work)?;
        let has_own_player = players.iter().any(|player| !matches!(player.kind, PlayerKind::Command(_)));
        let mut results = Results {
            standing: Standing::new(players.map(|player| player.to_string()), settings.sprt),
            log: request.pgn.map(|path| resume_log(path, &mut file)).transpose()?,
        };
        let stored_pairs = file.replay(|pair: Vec<Finished>| pair.iter().try_for_each(|game| results.add(game)))?;
        Ok(Self { file, work, settings, openings: request.openings, results, stored_pairs, has_own_player })
    }

    pub fn standing(&self) -> &Standing {
        &self.results.standing
    }

    pub fn is_over(&self) -> bool {
        self.settings.is_over(self.standing())
    }

    /// Refuses to add games to those that another build of the engine has played.
    pub fn check_build(&self) -> anyhow::Result<()> {
        ensure!(
            self.is_over() || !self.has_own_player || self.file.other_build().is_none(),
            "this Riverrook is not the player of those games, so it adds none: {}",
            self.file.advice()
        );
        Ok(())
    }

    /// Plays the games that are left, until the match is over or stopped.
    pub fn play(
        &mut self,
        cluster: &Cluster,
        say: Notice,
        progress: impl Fn(&Finished, &Standing),
    ) -> anyhow::Result<()> {
        self.check_build()?;
        if self.is_over() {
            return Ok(());
        }
        let Self { file, work, settings, openings, results, stored_pairs, .. } = self;
        if *stored_pairs > 0 {
            say(&format!("Going on after game {}.", results.standing.tally.games()));
        }
        let pairs = (0..settings.games).step_by(2).zip(&mut openings.series).skip(*stored_pairs);
        let pairs = pairs.map(|(first, opening)| Pair {
            first,
            games: (settings.games - first).min(2),
            opening: Line::pack(&opening),
        });
        cluster.run(work, pairs, say, |pair| {
            file.append(&pair)?;
            for game in &pair {
                results.add(game)?;
                progress(game, &results.standing);
            }
            Ok(if settings.is_over(&results.standing) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    /// Deletes the job's file if the match is over.
    pub fn close(self) {
        if self.is_over() {
            self.file.finish();
        }
    }
}

impl Results {
    fn add(&mut self, game: &Finished) -> anyhow::Result<()> {
        // Only a worker has met the players. The first has White in the first game.
        if game.index == 0 {
            for (player, name) in self.standing.players.iter_mut().zip(&game.names) {
                player.name.clone_from(name);
            }
        }
        self.standing.add(game.index, &game.ending, game.fingerprint);
        if let (Some(log), Some(pgn)) = (&mut self.log, &game.pgn) {
            log.append(pgn)?;
        }
        Ok(())
    }
}

fn resume_log(path: &Path, job: &mut JobFile) -> anyhow::Result<PgnLog> {
    const START: &str = "the PGN file's length";
    let mut log = PgnLog::open(path)?;
    let start = job.recall(START).unwrap_or(log.start());
    job.require(START, start)?;
    log.resume(start)?;
    Ok(log)
}

fn require_same<G: EngineGame>(job: &mut JobFile, request: &Request<G>, work: &MatchWork) -> anyhow::Result<()> {
    job.require("--game", G::KIND)?;
    for (place, player) in ["first", "second"].into_iter().zip(&work.players) {
        job.require(&format!("the {place} player"), &player.spec)?;
        let file = player.file.as_ref().map(fingerprint).transpose()?;
        job.require(&format!("the {place} player's file"), file)?;
    }
    job.require("--sprt", request.settings.sprt.map(|test| [test.elo0, test.elo1, test.alpha, test.beta]))?;
    job.require("--games", request.settings.games)?;
    job.require("--time-margin", work.margin.as_millis())?;
    job.require("--win", work.adjudication.win)?;
    job.require("--draw", work.adjudication.draw)?;
    job.require("--max-moves", work.adjudication.max_moves)?;
    job.require("--pgn", request.pgn.map(|path| path.to_string_lossy()))?;
    job.require("--notation", work.notation)?;
    job.require("--opening-plies", request.opening_plies)?;
    let sources: Vec<Line> = request.openings.sources.iter().map(Line::pack).collect();
    job.require("--chess960", request.openings.chess960_start().is_some())?;
    job.require("the openings", fingerprint(&sources)?)
}
