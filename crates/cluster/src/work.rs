//! What a job gives its workers, and a worker's side of it.

use std::io::{self, BufRead, Write};
use std::time::Instant;
use std::{process, thread};

use anyhow::{Context, ensure};
use riverrook_app::job::build;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// All that a worker must know of a job, files included. It is sent once.
pub trait Work: Serialize + DeserializeOwned {
    const COMMAND: &str;
    type Task: Serialize + DeserializeOwned;
    type Outcome: Serialize + DeserializeOwned;

    /// How many cores a task keeps busy.
    fn cores(&self) -> usize {
        1
    }

    /// An outcome for each of `tasks`, which follow one another in the job.
    fn perform(&self, tasks: Vec<Self::Task>) -> anyhow::Result<Vec<Self::Outcome>>;
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Batch<T> {
    pub number: u64,
    pub tasks: Vec<T>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Done<T> {
    pub number: u64,
    pub seconds: f64,
    pub outcomes: Vec<T>,
}

/// Reads three lines, the sender's build, the work and a batch, and prints what came of the batch.
pub fn serve<W: Work>() -> anyhow::Result<()> {
    let (own, wanted) = (build(), read_line::<String>()?);
    ensure!(own == wanted, "it has Riverrook {own}, and the job {wanted}: install the same on every node");
    let (work, Batch { number, tasks }) = (read_line::<W>()?, read_line()?);
    // The input stays open for as long as someone waits for the answer.
    thread::spawn(|| {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        process::exit(1);
    });
    let started = Instant::now();
    let outcomes = work.perform(tasks)?;
    let done = Done { number, seconds: started.elapsed().as_secs_f64(), outcomes };
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&done)?)?)
}

fn read_line<T: DeserializeOwned>() -> anyhow::Result<T> {
    let line = io::stdin().lock().lines().next().context("the batch is cut short")??;
    serde_json::from_str(&line).context("cannot read the batch: install the same Riverrook on every node")
}
