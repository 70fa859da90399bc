//! Runs every search of the server: in turn, within its limits, and only while someone waits for the answer.

use std::sync::Arc;
use std::time::Duration;

use riverrook_app::api::{ErrorCode, Failure};
use riverrook_app::engines::Running;
use riverrook_app::{Desk, Task};
use riverrook_engine::Signals;
use tokio::sync::Mutex;

use crate::shares::{Claim, Purpose, Resource, Shares};
use crate::visitor::{Job, UNCOUNTED_BYTES, Visitor};

/// One client's searches, which run one after another.
#[derive(Clone, Debug)]
pub(crate) struct Searcher {
    pub visitor: Visitor,
    engines: Arc<Mutex<Running>>,
}

impl Searcher {
    pub fn new(visitor: Visitor) -> Self {
        Self { visitor, engines: Arc::default() }
    }

    /// Checks a request at once, and then runs its search on a thread of its own. The signals are stopped when its limit
    /// passes, when the server shuts down, and when this future is dropped, as it is when the client leaves.
    pub async fn run<T: Send + 'static>(&self, check: impl Job<Task<T>>) -> Result<T, Failure> {
        let Visitor { service, shares, .. } = &self.visitor;
        let (bytes, limit, first) = match self.visitor.work(check).await? {
            Task::Done(answer) => return Ok(answer),
            Task::Waiting { bytes, limit, first } => (bytes, limit, first),
        };
        // Hundreds of long games may wait at once.
        let _memory = if bytes > UNCOUNTED_BYTES { Some(shares.claim_memory(bytes)?) } else { None };
        // Waiting here for the last search to wind down keeps it from counting against this one.
        let mut engines = Arc::clone(&self.engines).lock_owned().await;
        let turn = take_turn(shares, service.limits.queue_time).await?;
        // In public, a socket that is idle holds no engines and no hash tables.
        let (stopper, keep_engines) = (StopOnDrop::default(), !service.is_public());
        let (signals, app, owner) = (stopper.0.clone(), service.app.clone(), self.visitor.owner(Purpose::Play));
        let mut task = tokio::task::spawn_blocking(move || {
            let result = first.finish(Desk { app: &app, engines: &mut engines, signals: &signals }, &owner);
            if !keep_engines {
                *engines = Running::default();
            }
            drop(turn);
            result
        });
        tokio::select! {
            result = &mut task => return result.map_err(Failure::internal)?,
            () = tokio::time::sleep(limit.unwrap_or(Duration::MAX)) => {}
            () = service.shutdown.cancelled() => {}
        }
        drop(stopper);
        task.await.map_err(Failure::internal)?
    }
}

/// A place among the searches, and then one among those that run.
async fn take_turn(shares: &Shares, patience: Duration) -> Result<[Claim; 2], Failure> {
    let place = shares.claim(Resource::Searches)?;
    let turn = tokio::time::timeout(patience, shares.wait_for(Resource::RunningSearches)).await.map_err(|_| {
        let seconds = patience.as_secs();
        Failure::new(
            ErrorCode::Busy,
            format!("the server is busy, and a search may wait only {seconds} s for its turn"),
        )
    })?;
    Ok([place, turn])
}

#[derive(Default)]
struct StopOnDrop(Signals);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::shares::Ledger;

    #[tokio::test]
    async fn the_queue_refuses_past_its_length_and_its_patience() {
        let mut limits = Limits::home(1);
        (limits.server.searches, limits.server.running_searches) = (2, 1);
        let shares = Ledger::new(&limits).of_server();
        let turn = || take_turn(&shares, Duration::from_millis(20));
        let running = turn().await.unwrap();
        assert_eq!(turn().await.unwrap_err().code, ErrorCode::Busy);

        let (waiter, overflow) = tokio::join!(biased; turn(), async {
            let overflow = turn().await;
            drop(running);
            overflow
        });
        assert!(waiter.is_ok());
        assert_eq!(overflow.unwrap_err().error, "the server is limited to 2 searches, running or waiting");
    }
}
