//! Reviews: a task is a game's main line.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, ensure};
use riverrook_app::job::{JobFile, Line, fingerprint};
use riverrook_coach::{Effort, Review, Settings, review};
use riverrook_records::{AnyRecord, Record, with_record};
use riverrook_rules::with_game;
use serde::{Deserialize, Serialize};

use crate::work::Work;
use crate::{Cluster, Notice};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reviewing(Effort);

/// A game's review as the job file keeps it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reviewed {
    /// The fingerprint of its main line.
    game: String,
    review: String,
}

impl Work for Reviewing {
    const COMMAND: &str = "review";
    type Task = Line;
    type Outcome = Reviewed;

    fn perform(&self, games: Vec<Line>) -> anyhow::Result<Vec<Reviewed>> {
        let settings = Settings { effort: self.0, ..Settings::default() };
        let review_one = |line: &Line| {
            let record = with_game!(line.game, G => AnyRecord::from(Record::from_history(&line.unpack::<G>()?)?));
            Ok(Reviewed { game: fingerprint(line)?, review: review(&record, &settings).save() })
        };
        games.iter().map(review_one).collect()
    }
}

/// The outputs are written anew on each run, so their format and language are not among the job's settings.
pub fn open_job(cluster: &Cluster, output: Option<&Path>, effort: Effort, say: Notice) -> anyhow::Result<JobFile> {
    let mut job = cluster.open_job::<Reviewing>(output, say)?;
    match effort {
        Effort::Nodes(nodes) => job.require("--nodes", nodes)?,
        Effort::Movetime(time) => job.require("--movetime", time.as_millis())?,
    }
    Ok(job)
}

/// Gives `write` the review of each game, in order. A fault in the input ends the run after the games before it.
pub fn run(
    cluster: &Cluster,
    job: &mut JobFile,
    effort: Effort,
    mut games: impl Iterator<Item = anyhow::Result<AnyRecord>>,
    say: Notice,
    mut write: impl FnMut(&Review) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut hand_on = |record: AnyRecord, reviewed: &Reviewed| write(&Review::resume(record, &reviewed.review));
    let (mut number, advice) = (0, job.advice());
    job.replay(|reviewed: Reviewed| {
        number += 1;
        let record = games.next().transpose()?;
        let same = record.filter(|record| fingerprint(&main_line(record)).is_ok_and(|found| found == reviewed.game));
        hand_on(same.with_context(|| format!("game {number} of the input is not the job's: {advice}"))?, &reviewed)
    })?;
    if number > 0 {
        say(&format!("Going on after game {number}."));
    }

    let (sent, mut fault) = (RefCell::new(VecDeque::new()), None);
    let lines = games.map_while(|game| game.map_err(|error| fault = Some(error)).ok()).map(|record| {
        let line = main_line(&record);
        sent.borrow_mut().push_back(record);
        line
    });
    cluster.run(&Reviewing(effort), lines, say, |reviewed| {
        job.append(&reviewed)?;
        hand_on(sent.borrow_mut().pop_front().context("a worker sent a review too many")?, &reviewed)?;
        Ok(ControlFlow::Continue(()))
    })?;
    fault.map_or(Ok(()), Err)?;
    // The cluster always reads one game ahead, so a stop leaves at least that one.
    ensure!(sent.borrow().is_empty(), "interrupted; what was reviewed is kept");
    Ok(())
}

fn main_line(record: &AnyRecord) -> Line {
    with_record!(record, it => Line::pack(&it.history()))
}
