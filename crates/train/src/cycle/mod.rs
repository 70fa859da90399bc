//! The learning loop. In each round the best network plays itself, a candidate is fitted to the games, and the candidate
//! becomes the best only if it wins a match.
//!
//! Every step can be done again without harm, and the [journal](Journal) moves on only once a step is whole, so a kill
//! at any moment loses no more than an epoch or a match.

mod journal;
mod plan;
mod progress;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use journal::{Journal, Round, Stage, Trial};
pub use plan::Recipe;
pub use progress::Progress;
use riverrook_arena::{
    Adjudication, DrawRule, Effort, EngineSpec, Match, MatchSettings, PlayerKind, PlayerSpec, Sprt, Verdict, WinRule,
};
use riverrook_engine::{EngineGame, Network, RandomOpenings, Signals};
use riverrook_gpu::{Games, Gpu};
use riverrook_rules::{History, zobrist};

use crate::data::Totals;
use crate::{Error, fit, generate, network_file};

const PROMOTION: Sprt = Sprt { elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.05 };
/// The name of the network that has passed last, for other programs to load.
pub const BEST: &str = "best.nnue";

/// A folder in which a network learns, held against other programs for as long as this lives.
#[derive(Debug)]
pub struct Cycle {
    folder: PathBuf,
    journal: Journal,
    _lock: File,
}

/// What one call of [`Cycle::run`] is to do.
#[derive(Clone, Copy, Debug)]
pub struct Orders<'a> {
    /// For rounds that have not begun. One that has keeps its own.
    pub recipe: Recipe,
    /// Stop when so many rounds are finished, earlier ones included.
    pub rounds: Option<usize>,
    pub threads: usize,
    /// Plays and fits, if given. The matches are the processor's, since they must be the engine's own.
    pub gpu: Option<&'a Gpu>,
    pub stop: &'a AtomicBool,
}

impl Cycle {
    /// Goes on with the loop in `folder`, or begins one from `start` if the folder is empty or missing.
    pub fn open<G: EngineGame>(folder: &Path, start: &Network<G>, seed: u64) -> Result<Self, Error> {
        let io = Error::io(folder);
        fs::create_dir_all(folder).map_err(&io)?;
        let lock = folder.join("loop.lock");
        if !lock.exists() && Journal::read(folder)?.is_none() && fs::read_dir(folder).map_err(&io)?.next().is_some() {
            return Err(Error::NotALoop(folder.into()));
        }
        let lock = File::create(lock).map_err(&io)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Busy(folder.into()));
        }

        let known = Journal::read(folder)?;
        let is_new = known.is_none();
        let is_from_nothing = || start.weights() == Network::<G>::material().weights();
        let journal = known.unwrap_or_else(|| Journal::new(G::KIND, seed, is_from_nothing()));
        let cycle = Self { folder: folder.into(), journal, _lock: lock };
        if cycle.journal.game != G::KIND {
            return Err(Error::WrongGame { path: folder.into(), found: cycle.journal.game, wanted: G::KIND });
        } else if is_new {
            network_file::save(&cycle.network_file(0), start)?;
        }
        cycle.journal.write(folder)?;
        Ok(cycle)
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub fn began_with<G: EngineGame>(&self, network: &Network<G>) -> Result<bool, Error> {
        Ok(self.network::<G>(0)?.weights() == network.weights())
    }

    pub fn run<G: EngineGame>(&mut self, orders: Orders, mut progress: impl FnMut(Progress)) -> Result<(), Error> {
        self.publish_best::<G>(&mut progress)?;
        let mut games = match orders.gpu {
            Some(gpu) => Some(Games::new(gpu, &self.network::<G>(self.journal.best())?)?),
            None => None,
        };
        while !orders.stop.load(Relaxed) && orders.rounds.is_none_or(|rounds| self.journal.finished() < rounds) {
            let best = Arc::new(self.network::<G>(self.journal.best())?);
            if self.journal.finished() == self.journal.rounds.len() {
                let weights = best.weights();
                let shape = (weights.hidden_bias.len(), weights.output_bias.len());
                self.journal.rounds.push(orders.recipe.next_round(&self.journal, shape));
                self.journal.write(&self.folder)?;
            }
            let number = self.journal.rounds.len();
            let next = match self.journal.rounds[number - 1].stage {
                Stage::Generating => {
                    self.generate(best, games.as_mut(), orders, &mut progress).map(|()| Stage::Fitting)?
                }
                Stage::Fitting => match self.fit(&best, orders, &mut progress) {
                    Err(Error::TooLittleData) => {
                        self.journal.rounds[number - 1].positions *= 2;
                        Stage::Generating
                    }
                    fitted => fitted.map(|()| Stage::Testing)?,
                },
                _ => Stage::Finished(self.test(&best, orders, &mut progress)?),
            };
            if !orders.stop.load(Relaxed) {
                self.journal.rounds[number - 1].stage = next;
                self.journal.write(&self.folder)?;
                if let Stage::Finished(_) = next {
                    self.publish_best::<G>(&mut progress)?;
                    progress(Progress::Finished { round: number, result: &self.journal.rounds[number - 1] });
                }
            }
        }
        Ok(())
    }

    fn generate<G: EngineGame>(
        &self,
        network: Arc<Network<G>>,
        games: Option<&mut Games<G>>,
        Orders { threads, stop, .. }: Orders,
        progress: &mut impl FnMut(Progress),
    ) -> Result<(), Error> {
        let (round, &Round { nodes, middlegames, positions: total, .. }, seed) = self.present_round();
        let settings = generate::Settings { network, nodes, middlegames, positions: Some(total), seed, threads };
        let report = |totals: Totals| progress(Progress::Generating { round, done: totals.positions, total });
        match games {
            Some(games) => generate::generate_on_gpu(games, &self.data_file(round), &settings, stop, report),
            None => generate::generate(&self.data_file(round), &settings, stop, report),
        }
        .map(drop)
    }

    fn fit<G: EngineGame>(
        &self,
        start: &Network<G>,
        Orders { threads, gpu, stop, .. }: Orders,
        progress: &mut impl FnMut(Progress),
    ) -> Result<(), Error> {
        let (round, plan, _) = self.present_round();
        let data = &Vec::from_iter((plan.first_data..=round).map(|number| self.data_file(number)));
        let job = fit::Job { data, output: &self.network_file(round), start, settings: &plan.fit, threads, gpu };
        job.run(stop, |step| progress(Progress::Fitting { round, progress: step })).map(drop)
    }

    /// Plays by nodes, so that other work on the machine does not matter. A match that is begun again has the same
    /// openings, and so gives a candidate no second chance.
    fn test<G: EngineGame>(
        &self,
        best: &Network<G>,
        Orders { threads, stop, .. }: Orders,
        progress: &mut impl FnMut(Progress),
    ) -> Result<Trial, Error> {
        let (round, plan, seed) = self.present_round();
        let player = |number, nodes| {
            let engine =
                EngineSpec { network: Some(self.network_file(number)), hash_mib: Some(1), ..Default::default() };
            PlayerSpec::new(PlayerKind::Engine(engine), Effort { nodes: Some(nodes), ..Effort::default() })
        };
        let candidate_nodes = plan::in_equal_time(plan.test_nodes, best.weights().hidden_bias.len(), plan.fit.width);
        let players = [player(round, candidate_nodes), player(self.journal.best(), plan.test_nodes)];
        let (win, draw) = (Some(WinRule::default()), Some(DrawRule::default()));
        let settings = MatchSettings {
            games: plan.test_games,
            concurrency: threads,
            adjudication: Adjudication { win, draw, max_moves: None },
            sprt: Some(PROMOTION),
            ..MatchSettings::default()
        };
        let openings = RandomOpenings::<G>::new(History::default(), MatchSettings::RANDOM_PLIES.into(), seed);
        let (standing, _) = Match::start(&players, settings)?.run(openings, &Signals::default(), |_, standing| {
            progress(Progress::Testing { round, standing });
            if stop.load(Relaxed) { Err(()) } else { Ok(()) }
        });
        Ok(Trial {
            promoted: standing.sprt().is_some_and(|status| status.verdict == Some(Verdict::Passed)),
            games: standing.tally.games(),
            elo: standing.elo().map(|elo| elo.difference),
            elo_error: standing.elo().map(|elo| elo.error),
        })
    }

    /// Its number, its plan and its seed.
    fn present_round(&self) -> (usize, &Round, u64) {
        let number = self.journal.rounds.len();
        (number, &self.journal.rounds[number - 1], zobrist::mix(self.journal.seed) ^ number as u64)
    }

    /// Follows the journal, so that [`BEST`] never holds a network whose promotion is not on record.
    fn publish_best<G: EngineGame>(&self, progress: &mut impl FnMut(Progress)) -> Result<(), Error> {
        let (path, best) = (self.folder.join(BEST), self.journal.best());
        let is_a_copy = |bytes: &Vec<u8>| {
            (0..=best).rev().any(|round| fs::read(self.network_file(round)).is_ok_and(|it| it == *bytes))
        };
        let network = self.network::<G>(best)?;
        if fs::read(&path).is_ok_and(|bytes| !is_a_copy(&bytes)) {
            let kept = riverrook_files::vacant_name(&path, "changed");
            fs::rename(&path, &kept).map_err(Error::io(&path))?;
            progress(Progress::SetAside(&kept));
        }
        network_file::save(&path, &network)
    }

    fn network<G: EngineGame>(&self, round: usize) -> Result<Network<G>, Error> {
        network_file::load(&self.network_file(round))
    }

    fn network_file(&self, round: usize) -> PathBuf {
        self.folder.join(format!("{round}.nnue"))
    }

    fn data_file(&self, round: usize) -> PathBuf {
        self.folder.join(format!("{round}.data"))
    }
}
