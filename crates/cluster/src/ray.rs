//! The line to Ray: a Python process that takes batches on its input and reports on its output, in lines of JSON.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use riverrook_app::job::build;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Cluster;
use crate::work::{Done, Work};

/// Unlike `python -m`, this imports nothing from the current folder.
const RELAY: &str =
    "import sys; sys.path[:] = filter(None, sys.path); from riverrook._cluster.relay import main; main()";
/// Ray itself goes on trying for many minutes.
const JOIN_PATIENCE: Duration = Duration::from_secs(30);
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(15);
/// How long a wait may leave Ctrl-C unnoticed.
const POLL: Duration = Duration::from_millis(50);

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event<T> {
    /// Comes once Ray is ready, and again when nodes join or leave.
    Capacity(Capacity),
    Done(Done<T>),
    Failed(String),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Capacity {
    pub nodes: usize,
    /// How many batches can run at a time.
    pub slots: usize,
}

/// Dropping it gives up the batches in progress, and ends a Ray that was started for them.
#[derive(Debug)]
pub struct Ray {
    relay: Child,
    lines: Receiver<String>,
    /// What Ray prints, which is of interest only if it dies.
    log: File,
    /// The address that has not answered yet, and since when.
    joining: Option<(String, Instant)>,
}

impl Ray {
    pub fn start<W: Work>(cluster: &Cluster, work: &W) -> anyhow::Result<Self> {
        let (cores, needed) = (cluster.cores, work.cores());
        if cluster.address.is_none() && needed > cores {
            bail!("a player wants {needed} threads, but the job has only {cores}: give --cores {needed}");
        }
        let (python, log) = (&cluster.python, tempfile::tempfile().context("cannot make a temporary file")?);
        let mut command = Command::new(python);
        command.args(["-c", RELAY]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.try_clone()?);
        // Ctrl-C is for this program, which then ends Ray in good order.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut relay = command.spawn().with_context(|| format!("cannot start {}", python.display()))?;

        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(relay.stdout.take().expect("the output is piped"));
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let joining = cluster.address.clone().map(|address| (address, Instant::now()));
        let mut ray = Self { relay, lines, log, joining };
        ray.send(&json!({"command": W::COMMAND, "address": cluster.address, "cores": cores, "batch_cores": needed}))?;
        ray.send(&build())?;
        ray.send(work)?;
        Ok(ray)
    }

    pub fn send(&mut self, message: &impl Serialize) -> anyhow::Result<()> {
        let line = serde_json::to_string(message)? + "\n";
        // If the relay has ended, `receive` says why.
        self.relay.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));
        Ok(())
    }

    /// The next event, or `None` if there is none for a moment.
    pub fn receive<T: DeserializeOwned>(&mut self) -> anyhow::Result<Option<Event<T>>> {
        match (self.lines.recv_timeout(POLL), &self.joining) {
            (Ok(line), _) => {
                self.joining = None;
                Ok(Some(serde_json::from_str(&line).context("cannot read a worker's answer")?))
            }
            (Err(RecvTimeoutError::Timeout), Some((address, since))) if since.elapsed() > JOIN_PATIENCE => bail!(
                "cannot join a Ray cluster at {address}: give the address that `ray start --head` printed, \
                 and run this on one of the cluster's nodes"
            ),
            (Err(RecvTimeoutError::Timeout), _) => Ok(None),
            (Err(RecvTimeoutError::Disconnected), _) => {
                bail!("lost Ray ({}): once it is back, run the same command to go on", self.last_words())
            }
        }
    }

    fn last_words(&mut self) -> String {
        self.log.rewind().ok();
        let lines = BufReader::new(&self.log).lines().map_while(Result::ok);
        // Indented lines belong to a stack trace.
        let last = lines.filter(|line| line.starts_with(|first: char| !first.is_whitespace() && first != '*')).last();
        let first_sentence = last.as_deref().and_then(|line| line.split(". ").next());
        first_sentence.unwrap_or("its process was ended").to_owned()
    }
}

impl Drop for Ray {
    fn drop(&mut self) {
        drop(self.relay.stdin.take());
        let deadline = Instant::now() + if self.joining.is_some() { Duration::ZERO } else { SHUTDOWN_PATIENCE };
        while matches!(self.relay.try_wait(), Ok(None)) {
            if Instant::now() >= deadline && self.relay.kill().is_err() {
                break;
            }
            thread::sleep(POLL);
        }
    }
}
