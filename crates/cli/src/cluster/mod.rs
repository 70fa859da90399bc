//! The `cluster` commands.
//!
//! A job is a series of tasks, each of which depends only on the job's settings and its own number. [`schedule`]
//! bundles them into pieces, [`ray`] carries those to the [`work`]ers, and the outcomes are taken in the tasks' order.
//! So a job's result is the same however it was cut, and whichever workers were lost. Its [`job`] file lets it go on
//! after a stop.

mod generate;
mod job;
mod matches;
mod ray;
mod review;
mod schedule;
mod work;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use riverrook_rules::with_game;

use crate::files::review::ReviewArgs;
use crate::games::matches::TermsArgs;
use crate::games::options::PLAYER_HELP;
use crate::games::view::warn;
use crate::train::generate::DataArgs;
use job::JobFile;
use work::Work;

/// The pip package's command sets this variable to its interpreter.
const PYTHON_VARIABLE: &str = "RIVERROOK_PYTHON";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Add self-play games to a data file, as `train generate` does
    Generate(Box<OnCluster<DataArgs>>),
    /// Play a match between two engines, as `match` does
    #[command(after_help = PLAYER_HELP)]
    Match(Box<OnCluster<TermsArgs>>),
    /// Find the mistakes in many games, as `review` does
    Review(Box<OnCluster<ReviewArgs>>),
}

/// The flags of a plain command, and where to run it.
#[derive(Debug, clap::Args)]
pub struct OnCluster<T: clap::Args> {
    #[command(flatten)]
    plain: T,
    #[command(flatten)]
    cluster: Cluster,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Cluster")]
struct Cluster {
    /// Join the Ray cluster at HOST:PORT, ray://HOST:PORT or auto [default: start Ray on this machine]
    #[arg(long)]
    address: Option<String>,
    /// How many cores of this machine to use, without --address [default: all]
    #[arg(long, value_name = "N", conflicts_with = "address", value_parser = crate::args::threads)]
    cores: Option<usize>,
    /// Where an unfinished job is kept [default: the output's name and .job, or the command's]
    #[arg(long, value_name = "FILE")]
    job: Option<PathBuf>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Generate(args) => with_game!(args.plain.game(), G => generate::run::<G>(&args.plain, &args.cluster)),
            Self::Match(args) => matches::run(&args.plain, &args.cluster),
            Self::Review(args) => review::run(&args.plain, &args.cluster),
        }
    }
}

/// Does a piece of a job, if a worker's `arguments` ask for that. Even as a hidden command, shells would complete it.
pub fn serve_piece(arguments: &[OsString]) -> Option<anyhow::Result<()>> {
    Some(match arguments.get(1)?.to_str()?.strip_prefix("--cluster-piece=")? {
        generate::SelfPlay::COMMAND => work::serve::<generate::SelfPlay>(),
        matches::Contest::COMMAND => work::serve::<matches::Contest>(),
        review::Reviewing::COMMAND => work::serve::<review::Reviewing>(),
        other => Err(anyhow!("it knows no job {other:?}: install the same Riverrook on every node")),
    })
}

impl Cluster {
    fn open_job<W: Work>(&self, output: Option<&Path>) -> anyhow::Result<JobFile> {
        // Before any file is made.
        python()?;
        let usual = || output.unwrap_or(Path::new(W::COMMAND)).with_added_extension("job");
        let path = self.job.clone().unwrap_or_else(usual);
        let is_output = output.is_some_and(|output| riverrook_files::is_same_file(output, &path));
        ensure!(!is_output, "--job must name a file of its own, not the output");
        let mut job = JobFile::open(&path)?;
        job.require("the command", W::COMMAND)?;
        match job.other_build() {
            Some(build) => warn(&format!("warning: the job was begun with another Riverrook, {build}")),
            None => job.require(job::BUILD, work::build())?,
        }
        Ok(job)
    }
}

fn python() -> anyhow::Result<PathBuf> {
    std::env::var_os(PYTHON_VARIABLE).map(PathBuf::from).context(
        "cluster jobs need the pip package: run `pip install '.[cluster]'` in Riverrook's source folder, \
         and use the riverrook command that it installs",
    )
}
