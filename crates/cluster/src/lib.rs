//! Self-play, matches and reviews on many machines, with Ray.
//!
//! A job is a series of tasks, each of which depends only on the job's settings and its own number. The schedule
//! bundles them into batches, Ray carries those to the workers, and the outcomes are taken in the tasks' order. So a
//! job's result is the same however it was cut, and whichever workers were lost. Its [`JobFile`] lets it go on after a
//! stop.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

pub mod generate;
pub mod matches;
mod ray;
pub mod review;
mod schedule;
mod work;

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use riverrook_app::job::{JobFile, cannot_write};
use riverrook_app::records::inputs::cannot_read;
use riverrook_engine::Signals;
use work::Work;

/// Takes a line for the user about how a job is going.
pub type Notice<'a> = &'a dyn Fn(&str);

/// Where a job runs.
#[derive(Debug)]
pub struct Cluster {
    /// An interpreter that has the pip package.
    pub python: PathBuf,
    /// `None` starts Ray on this machine.
    pub address: Option<String>,
    /// How many cores a Ray on this machine may use.
    pub cores: usize,
    /// The default is the output's name, or else the command's, with `.job` added.
    pub job_file: Option<PathBuf>,
    /// Stopping them leaves the job to be taken up again.
    pub signals: Signals,
}

/// Does a batch of the job of this `command`, on standard input and output.
pub fn serve_batch(command: &str) -> anyhow::Result<()> {
    match command {
        generate::SelfPlay::COMMAND => work::serve::<generate::SelfPlay>(),
        matches::MatchWork::COMMAND => work::serve::<matches::MatchWork>(),
        review::Reviewing::COMMAND => work::serve::<review::Reviewing>(),
        other => Err(anyhow!("it knows no job {other:?}: install the same Riverrook on every node")),
    }
}

impl Cluster {
    /// Opens the file for a job of this `command`.
    pub fn job_file(&self, command: &str, output: Option<&Path>) -> anyhow::Result<JobFile> {
        let usual = || output.unwrap_or(Path::new(command)).with_added_extension("job");
        let path = self.job_file.clone().unwrap_or_else(usual);
        let is_output = output.is_some_and(|output| riverrook_files::is_same_file(output, &path));
        ensure!(!is_output, "--job must name a file of its own, not the output");
        JobFile::open(&path)
    }

    fn open_job<W: Work>(&self, output: Option<&Path>, say: Notice) -> anyhow::Result<JobFile> {
        let mut job = self.job_file(W::COMMAND, output)?;
        job.require_command(W::COMMAND, say)?;
        Ok(job)
    }
}
