//! Whoever sent a request: one browser on a public server, or the only user at home. All work is done in their name.

use std::sync::Arc;

use parking_lot::Mutex;
use riverrook_app::App;
use riverrook_app::api::Failure;
use riverrook_library::Owner;

use crate::Service;
use crate::limits::KIB;
use crate::shares::{Claim, Purpose, Resource, Shares, StorageQuota};

/// Memory up to this is not counted, so that a move is never refused for it. The limit on connections bounds the sum.
pub(crate) const UNCOUNTED_BYTES: usize = 32 * KIB;

/// Made for one request or socket.
#[derive(Clone, Debug)]
pub(crate) struct Visitor {
    pub service: Arc<Service>,
    pub app: Arc<App>,
    pub shares: Shares,
    owner: Owner,
    held: Arc<Mutex<HeldMemory>>,
}

#[derive(Debug, Default)]
struct HeldMemory {
    bytes: usize,
    claims: Vec<Claim>,
}

/// Something that computes or waits for the disk.
pub(crate) trait Job<T>: FnOnce(&App, &Owner) -> Result<T, Failure> + Send + 'static {}

impl<T, F: FnOnce(&App, &Owner) -> Result<T, Failure> + Send + 'static> Job<T> for F {}

impl Visitor {
    pub fn new(service: Arc<Service>, owner: Owner, shares: Shares) -> Self {
        Self { app: Arc::clone(&service.app), service, shares, owner, held: Arc::default() }
    }

    /// Whose games these are. What is stored through it counts against the shares, as stored for `purpose`.
    pub fn owner(&self, purpose: Purpose) -> Owner {
        let Some(limits) = &self.service.limits.public else { return self.owner.clone() };
        let quota = StorageQuota { shares: self.shares.clone(), purpose, library_mib: limits.storage_mib };
        self.owner.clone().with_quota(Arc::new(quota))
    }

    /// Counts at least `bytes` of memory against the shares, until the request or socket and its jobs have ended.
    pub fn hold(&self, bytes: usize) -> Result<(), Failure> {
        let mut held = self.held.lock();
        if bytes > UNCOUNTED_BYTES.max(held.bytes) {
            // A buffer grows by doubling too.
            let bytes = bytes.next_power_of_two();
            let claim = self.shares.claim_memory(bytes - held.bytes)?;
            held.bytes = bytes;
            held.claims.push(claim);
        }
        Ok(())
    }

    /// Runs a short job away from the threads that answer the network. Once begun it runs to its end, even if the
    /// client leaves.
    pub async fn work<T: Send + 'static>(&self, job: impl Job<T>) -> Result<T, Failure> {
        self.run(Resource::Workers, job).await
    }

    /// Runs a job that takes as long as a record or a file is large. Such jobs have workers of their own, so a move
    /// never waits behind them.
    pub async fn work_on_records<T: Send + 'static>(&self, job: impl Job<T>) -> Result<T, Failure> {
        self.run(Resource::RecordWorkers, job).await
    }

    async fn run<T: Send + 'static>(&self, workers: Resource, job: impl Job<T>) -> Result<T, Failure> {
        let (worker, visitor) = (self.shares.wait_for(workers).await, self.clone());
        let task = tokio::task::spawn_blocking(move || {
            let (_worker, visitor) = (worker, visitor);
            job(&visitor.app, &visitor.owner(Purpose::Play))
        });
        task.await.map_err(Failure::internal)?
    }
}
