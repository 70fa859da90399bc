//! Playing a match or a tournament on this machine.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use riverrook_app::job::JobFile;
use riverrook_app::matches::{self, Book, Entrant};
use riverrook_app::tournament::{Finished, Ledger, Terms};
use riverrook_arena::{MatchSettings, PlayerSpec};
use riverrook_engine::{EngineGame, all_cores};
use riverrook_rules::with_game;

use super::Contest;
use crate::output::warn;

/// The flags of a command, and how to run it here.
#[derive(Debug, clap::Args)]
pub struct LocalArgs<T: clap::Args> {
    /// How many games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Where the games are kept until all are played [default: the first output's name and .job, or your data folder]
    #[arg(long, value_name = "FILE")]
    job: Option<PathBuf>,
    #[command(flatten)]
    pub plain: T,
}

impl<T: clap::Args> LocalArgs<T> {
    pub fn run(&self, contest: &Contest) -> anyhow::Result<()> {
        let (game, book) = contest.read_openings()?;
        with_game!(game, G => self.play::<G>(contest, book))
    }

    fn play<G: EngineGame>(&self, contest: &Contest, book: Book) -> anyhow::Result<()> {
        let mut terms = Terms { is_local: true, ..contest.terms::<G>(book)? };
        let documents = contest.documents(self.job.as_deref())?;
        let mut job = self.open_job(contest, &terms)?.map(|job| contest.adopt(job)).transpose()?;
        contest.settle_seed(&mut terms, job.as_mut())?;

        let settings = MatchSettings { concurrency: self.concurrency.into(), ..terms.settings };
        let entrants = terms.players.iter().cloned().map(Entrant::from);
        let started = matches::start_tournament(entrants, terms.pairings, settings, &terms.openings, terms.seed)?;
        let ledger = Ledger::open(job, &terms, started.names.clone())?;
        if terms.players.iter().any(is_timed) && settings.concurrency > all_cores() {
            warn("there are more games at a time than cores, so the players will not get their full time");
        }

        let signals = crate::interrupt::stop_signals()?;
        contest.conduct(terms, ledger, documents, move |terms, ledger, progress| {
            let (played, notation) = (ledger.played(), terms.pgn_notation());
            let games = started.games(terms.openings.series).filter(|&(index, _)| !played.contains(index));
            let flow = started.run(games, &signals, |game| {
                let game = Finished::new(game, notation);
                match game.and_then(|game| ledger.add(&[game], |game, table| progress.update(game, table))) {
                    Ok(()) if !ledger.is_over() => ControlFlow::Continue(()),
                    added => ControlFlow::Break(added),
                }
            });
            if ledger.can_resume() {
                progress.say("Stopping. The same command goes on from here.");
            }
            flow.break_value().unwrap_or(Ok(()))
        })
    }

    /// Games are still played where the usual file cannot be had, unless they are those of a tournament with outputs.
    fn open_job<G: EngineGame>(&self, contest: &Contest, terms: &Terms<G>) -> anyhow::Result<Option<JobFile>> {
        if let Some(path) = &self.job {
            return JobFile::open(path).map(Some);
        }
        let opened = match contest.outputs().find(|path| is_ordinary_file(path)) {
            Some(output) if contest.is_match => JobFile::open(&output.with_added_extension("job")),
            Some(output) => return JobFile::open(&output.with_added_extension("job")).map(Some),
            None => open_in_data_folder(contest, terms),
        };
        Ok(opened.inspect_err(|why| warn(&format!("these games cannot be resumed after a stop: {why:#}"))).ok())
    }
}

fn open_in_data_folder<G: EngineGame>(contest: &Contest, terms: &Terms<G>) -> anyhow::Result<JobFile> {
    let folder = crate::data::usual_folder().context("there is no home folder")?.join("jobs");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let key = terms.key(contest.flags.openings.seed)?;
    let mut job = JobFile::open(&folder.join(format!("{}-{key}.job", contest.command())))?;
    job.is_dispensable = true;
    Ok(job)
}

/// `/dev/stdout` may lead to an ordinary file, but nothing can be put beside it.
fn is_ordinary_file(path: &Path) -> bool {
    let is_device = path.parent().is_some_and(|folder| ["/dev", "/dev/fd"].map(Path::new).contains(&folder));
    !is_device && fs::metadata(path).map_or(true, |found| found.is_file())
}

fn is_timed(player: &PlayerSpec) -> bool {
    player.is_unlimited() || player.time_control.is_some() || player.effort.movetime.is_some()
}
