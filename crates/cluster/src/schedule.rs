//! Cuts a job into batches, keeps the workers supplied, and puts what comes back in order.

use std::collections::VecDeque;
use std::iter;
use std::ops::ControlFlow;

use anyhow::bail;
use riverrook_app::counted;

use crate::ray::{Capacity, Event, Ray};
use crate::work::{Batch, Done, Work};
use crate::{Cluster, Notice};

/// Long enough to hide the cost of starting a batch, and short enough not to be missed.
const BATCH_SECONDS: f64 = 2.0;
/// How much larger a batch may be than the one that was timed for it.
const MOST_GROWTH: f64 = 4.0;
const MOST_TASKS: f64 = 1000.0;
/// One that runs, and one that is ready when it ends.
const BATCHES_PER_SLOT: usize = 2;
/// How far the workers may run ahead of a late batch.
const BACKLOG_PER_SLOT: usize = 64;

impl Cluster {
    /// Gives `accept` the outcome of each task, once and in order, until it breaks, the tasks end or it is stopped.
    pub(crate) fn run<W: Work>(
        &self,
        work: &W,
        tasks: impl Iterator<Item = W::Task>,
        say: Notice,
        mut accept: impl FnMut(W::Outcome) -> anyhow::Result<ControlFlow<()>>,
    ) -> anyhow::Result<()> {
        let mut tasks = tasks.fuse().peekable();
        if tasks.peek().is_none() {
            return Ok(());
        }
        let mut ray = Ray::start(self, work)?;
        let mut schedule = Schedule::new();
        while (tasks.peek().is_some() || !schedule.backlog.is_empty()) && !self.signals.is_stopped() {
            if schedule.wants_more() && tasks.peek().is_some() {
                ray.send(&schedule.cut(&mut tasks))?;
                continue;
            }
            match ray.receive()? {
                Some(Event::Capacity(capacity)) => {
                    say(&describe(capacity, work.cores()));
                    // Even a cluster with no room gets batches, which tell an autoscaler to add some.
                    schedule.slots = capacity.slots.max(1);
                }
                Some(Event::Done(done)) => schedule.note(done),
                Some(Event::Failed(why)) => bail!(why),
                None => {}
            }
            for outcome in schedule.take_due() {
                if accept(outcome)?.is_break() {
                    return Ok(());
                }
            }
        }
        if self.signals.is_stopped() {
            say("Stopping. The same command goes on from here.");
        }
        Ok(())
    }
}

fn describe(Capacity { nodes, slots }: Capacity, cores: usize) -> String {
    let count = |number: usize, noun| counted(number as u64, noun);
    match slots {
        0 => format!("Waiting for a node with {}.", count(cores, "core")),
        _ => format!("Working on {} of {}.", count(slots * cores, "core"), count(nodes, "node")),
    }
}

#[derive(Debug)]
struct Schedule<T> {
    slots: usize,
    batch_tasks: usize,
    /// The number of the backlog's first batch.
    first: u64,
    /// The batches that were sent and are not yet taken, with their outcomes once those are back.
    backlog: VecDeque<Option<Vec<T>>>,
    running: usize,
}

impl<T> Schedule<T> {
    fn new() -> Self {
        Self { slots: 0, batch_tasks: 1, first: 0, backlog: VecDeque::new(), running: 0 }
    }

    fn wants_more(&self) -> bool {
        self.running < self.slots * BATCHES_PER_SLOT && self.backlog.len() < self.slots * BACKLOG_PER_SLOT
    }

    fn cut<Task>(&mut self, tasks: impl Iterator<Item = Task>) -> Batch<Task> {
        let number = self.first + self.backlog.len() as u64;
        self.backlog.push_back(None);
        self.running += 1;
        Batch { number, tasks: tasks.take(self.batch_tasks).collect() }
    }

    /// Only the first answer to a batch counts.
    fn note(&mut self, Done { number, seconds, outcomes }: Done<T>) {
        let place = number.checked_sub(self.first).and_then(|index| self.backlog.get_mut(index as usize));
        if let Some(place @ None) = place {
            let growth = (BATCH_SECONDS / seconds).min(MOST_GROWTH);
            self.batch_tasks = (outcomes.len() as f64 * growth).round().clamp(1.0, MOST_TASKS) as usize;
            self.running -= 1;
            *place = Some(outcomes);
        }
    }

    /// The outcomes that wait for no earlier batch.
    fn take_due(&mut self) -> impl Iterator<Item = T> {
        iter::from_fn(|| self.backlog.pop_front_if(|batch| batch.is_some())?.inspect(|_| self.first += 1)).flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_outcome_comes_once_and_in_order_however_the_batches_return() {
        let mut rng = fastrand::Rng::with_seed(7);
        let mut schedule = Schedule { slots: 3, ..Schedule::new() };
        let (mut tasks, mut sent, mut taken) = ((0..5000).peekable(), Vec::new(), Vec::new());
        while taken.len() < 5000 {
            while schedule.wants_more() && tasks.peek().is_some() {
                sent.push(schedule.cut(&mut tasks));
            }
            // Any batch that was ever sent may answer, so most answer several times.
            let Batch { number, tasks } = rng.choice(&sent).unwrap();
            schedule.note(Done { number: *number, seconds: rng.f64() * 4.0, outcomes: tasks.clone() });
            taken.extend(schedule.take_due());
        }
        assert_eq!(taken, Vec::from_iter(0..5000));
        assert!(sent.len() > 20 && schedule.backlog.is_empty() && schedule.running == 0);
    }

    #[test]
    fn batches_grow_to_two_seconds_and_stop_behind_a_late_one() {
        let mut schedule = Schedule { slots: 1, ..Schedule::new() };
        let mut tasks = 0..;
        schedule.cut(&mut tasks);
        let mut sizes = Vec::new();
        while schedule.wants_more() {
            let Batch { number, tasks } = schedule.cut(&mut tasks);
            sizes.push(tasks.len());
            schedule.note(Done { number, seconds: tasks.len() as f64 * 0.04, outcomes: tasks });
        }
        assert_eq!(sizes[..5], [1, 4, 16, 50, 50]);
        assert_eq!(sizes.len() + 1, BACKLOG_PER_SLOT);
        assert_eq!(schedule.take_due().count(), 0);
    }
}
