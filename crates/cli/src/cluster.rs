//! The `cluster` commands.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Context;
use riverrook_app::tournament::Ledger;
use riverrook_cluster::matches::Packed;
use riverrook_cluster::{Cluster, generate, review};
use riverrook_engine::{EngineGame, THREADS, all_cores};
use riverrook_records::{AnyRecord, with_record};
use riverrook_rules::with_game;

use crate::args;
use crate::files::review::{ReviewArgs, publish};
use crate::games::matches::{Contest, MatchArgs, TournamentArgs};
use crate::games::options::PLAYER_HELP;
use crate::output::say;
use crate::train::generate::DataArgs;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Add self-play games to a data file, as `train generate` does
    Generate(Box<OnCluster<DataArgs>>),
    /// Play a match between two engines, as `match` does
    #[command(after_help = PLAYER_HELP)]
    Match(Box<OnCluster<MatchArgs>>),
    /// Play a round robin or a gauntlet, as `tournament` does
    #[command(after_help = PLAYER_HELP)]
    Tournament(Box<OnCluster<TournamentArgs>>),
    /// Find the mistakes in many games, as `review` does
    Review(Box<OnCluster<ReviewArgs>>),
}

/// The flags of a plain command, and where to run it.
#[derive(Debug, clap::Args)]
pub struct OnCluster<T: clap::Args> {
    #[command(flatten)]
    plain: T,
    #[command(flatten)]
    cluster: ClusterArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Cluster")]
struct ClusterArgs {
    /// Join the Ray cluster at HOST:PORT, ray://HOST:PORT or auto [default: start Ray on this machine]
    #[arg(long)]
    address: Option<String>,
    /// How many cores of this machine to use, without --address [default: all]
    #[arg(long, value_name = "N", conflicts_with = "address", value_parser = args::count(THREADS))]
    cores: Option<usize>,
    /// Where an unfinished job is kept [default: the output's name and .job, or the command's]
    #[arg(long, value_name = "FILE")]
    job: Option<PathBuf>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Generate(args) => {
                with_game!(args.plain.game(), G => generate::<G>(&args.plain, &args.cluster.read()?))
            }
            Self::Match(args) => play(&args.plain.contest(), &args.cluster.read()?),
            Self::Tournament(args) => play(&args.plain.contest()?, &args.cluster.read()?),
            Self::Review(args) => review(&args.plain, &args.cluster.read()?),
        }
    }
}

/// Does a batch of a job, if a worker's `arguments` ask for that. Even as a hidden command, shells would complete it.
pub fn serve_batch(arguments: &[OsString]) -> Option<anyhow::Result<()>> {
    arguments.get(1)?.to_str()?.strip_prefix("--cluster-piece=").map(riverrook_cluster::serve_batch)
}

impl ClusterArgs {
    fn read(self) -> anyhow::Result<Cluster> {
        let python = std::env::var_os(riverrook_arena::PYTHON_VARIABLE).context(
            "cluster jobs need the pip package: run `pip install '.[cluster]'` in Riverrook's source folder, \
             and use the riverrook command that it installs",
        )?;
        Ok(Cluster {
            python: python.into(),
            address: self.address,
            cores: self.cores.unwrap_or_else(all_cores),
            job_file: self.job,
            signals: crate::interrupt::stop_signals()?,
        })
    }
}

fn generate<G: EngineGame>(data: &DataArgs, cluster: &Cluster) -> anyhow::Result<()> {
    let (network, &DataArgs { nodes, middlegames, positions, seed, .. }) = (data.network::<G>()?, data);
    let request = generate::Request { output: &data.output, network: &*network, nodes, middlegames, positions, seed };
    data.report(|bar, progress| generate::run(cluster, &request, &|line| bar.suspend(|| say(line)), progress))
}

fn play(contest: &Contest, cluster: &Cluster) -> anyhow::Result<()> {
    let documents = contest.documents(cluster.job_file.as_deref())?;
    let mut job = contest.adopt(cluster.job_file(contest.command(), contest.outputs().next())?)?;
    let (game, book) = contest.read_openings()?;
    with_game!(game, G => {
        let mut terms = contest.terms::<G>(book)?;
        contest.settle_seed(&mut terms, Some(&mut job))?;
        let packed = Packed::new(&terms)?;
        // Only a worker meets the players, so their true names come with their games.
        let names = terms.players.iter().map(|player| player.display_name()).collect();
        let ledger = Ledger::open(Some(job), &terms, names)?;
        contest.conduct(terms, ledger, documents, |terms, ledger, progress| {
            packed.play(cluster, terms, ledger, &|line| progress.say(line), |game, table| progress.update(game, table))
        })
    })
}

fn review(args: &ReviewArgs, cluster: &Cluster) -> anyhow::Result<()> {
    let mut job = review::open_job(cluster, args.output_file(), args.effort(), &say)?;
    let plies = |record: &AnyRecord| with_record!(record, it => it.main_line().count() as u64);
    publish(args, |bar, write| {
        let say = |line: &str| bar.suspend(|| say(line));
        let inputs = args.inputs();
        let games = inputs.games(|warning| say(&format!("warning: {warning}")));
        let games = games.inspect(|game| bar.inc_length(game.as_ref().map_or(0, plies)));
        review::run(cluster, &mut job, args.effort(), games, &say, |review| {
            bar.inc(plies(review.record()));
            write(review)
        })
    })?;
    job.finish();
    Ok(())
}
