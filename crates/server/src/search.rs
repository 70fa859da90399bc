//! Runs every search of the server: in turn, within its limits, and only while someone waits for the answer.

use std::sync::Arc;
use std::time::Duration;

use riverrook_engine::Signals;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use crate::App;
use crate::api::{ErrorCode, Failure};
use crate::engines::Running;
use crate::limits::Limits;
use crate::visitors::Visitor;

#[derive(Debug)]
pub(crate) struct Queue {
    running: Arc<Semaphore>,
    waiting: Semaphore,
    patience: Duration,
    refusal: Failure,
}

impl Queue {
    pub fn new(&Limits { searches, queue, queue_time, .. }: &Limits) -> Self {
        let seconds = queue_time.as_secs();
        let limit =
            format!("the server is busy: it runs {searches} searches at once, and {queue} may wait {seconds} s");
        Self {
            running: Arc::new(Semaphore::new(searches)),
            waiting: Semaphore::new(queue),
            patience: queue_time,
            refusal: Failure::new(ErrorCode::Busy, limit),
        }
    }

    async fn turn(&self) -> Result<OwnedSemaphorePermit, Failure> {
        let _place = self.waiting.try_acquire().map_err(|_| self.refusal.clone())?;
        let turn = tokio::time::timeout(self.patience, Arc::clone(&self.running).acquire_owned()).await;
        turn.map_err(|_| self.refusal.clone())?.map_err(Failure::internal)
    }
}

/// One client's searches, which run one after another.
#[derive(Clone, Debug)]
pub(crate) struct Searcher {
    pub app: Arc<App>,
    pub visitor: Arc<Visitor>,
    engines: Arc<Mutex<Running>>,
}

impl Searcher {
    pub fn new(app: Arc<App>, visitor: Arc<Visitor>) -> Self {
        Self { app, visitor, engines: Arc::default() }
    }

    /// Runs `search` on a thread of its own. Its signals are stopped when `limit` passes, when the server shuts down,
    /// and when this future is dropped, as it is when the client leaves.
    pub async fn run<T: Send + 'static>(
        &self,
        limit: Option<Duration>,
        search: impl FnOnce(&mut Running, &Signals) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        // Waiting here for the last search to wind down keeps it from counting against this one.
        let mut engines = Arc::clone(&self.engines).lock_owned().await;
        let claim = self.visitor.claim_search()?;
        let turn = self.app.queue.turn().await?;
        let (stopper, keep_engines) = (StopOnDrop::default(), self.app.limits.keep_engines);
        let signals = stopper.0.clone();
        let mut task = tokio::task::spawn_blocking(move || {
            let result = search(&mut engines, &signals);
            if !keep_engines {
                *engines = Running::default();
            }
            drop((turn, claim));
            result
        });
        tokio::select! {
            result = &mut task => return result.map_err(Failure::internal)?,
            () = tokio::time::sleep(limit.unwrap_or(Duration::MAX)) => {}
            () = self.app.shutdown.cancelled() => {}
        }
        drop(stopper);
        task.await.map_err(Failure::internal)?
    }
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

    #[tokio::test]
    async fn the_queue_refuses_past_its_length_and_its_patience() {
        let limits = Limits { searches: 1, queue: 1, queue_time: Duration::from_millis(20), ..Limits::public() };
        let queue = Queue::new(&limits);
        let running = queue.turn().await.unwrap();
        assert_eq!(queue.turn().await.unwrap_err().code, ErrorCode::Busy);

        let (waiter, overflow) = tokio::join!(biased; queue.turn(), async {
            let overflow = queue.turn().await;
            drop(running);
            overflow
        });
        assert!(waiter.is_ok());
        assert_eq!(overflow.unwrap_err().code, ErrorCode::Busy);
    }
}
