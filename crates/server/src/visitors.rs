//! Tells visitors apart and keeps each within their share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use riverrook_library::Owner;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::{ErrorCode, Failure};
use crate::limits::VisitorLimits;
use crate::lock;

/// Whoever sent a request: one browser on a public server, or the only user at home.
#[derive(Debug)]
pub(crate) struct Visitor {
    pub owner: Owner,
    share: Option<Share>,
}

#[derive(Debug)]
struct Share {
    limits: VisitorLimits,
    searches: Arc<Semaphore>,
    sockets: Arc<Semaphore>,
    /// When the requests made so far will have been paid off at the allowed rate.
    paid_until: Mutex<Instant>,
}

/// Counts against a visitor's share until it is dropped.
pub(crate) type Claim = Option<OwnedSemaphorePermit>;

impl Visitor {
    pub fn home() -> Self {
        Self { owner: Owner::home(), share: None }
    }

    fn public(token: &str, limits: VisitorLimits) -> Self {
        let share = Share {
            limits,
            searches: Arc::new(Semaphore::new(limits.searches)),
            sockets: Arc::new(Semaphore::new(limits.sockets)),
            paid_until: Mutex::new(Instant::now()),
        };
        Self { owner: Owner::visitor(token, limits.games), share: Some(share) }
    }

    pub fn count_request(&self) -> Result<(), Failure> {
        let Some(Share { limits, paid_until, .. }) = &self.share else { return Ok(()) };
        let (now, cost) = (Instant::now(), Duration::from_secs(1) / limits.rate);
        let mut paid_until = lock(paid_until);
        let next = now.max(*paid_until) + cost;
        if next > now + cost * limits.burst {
            return Err(too_many(format!("{} requests a second", limits.rate)));
        }
        *paid_until = next;
        Ok(())
    }

    pub fn claim_search(&self) -> Result<Claim, Failure> {
        self.share.as_ref().map(|share| claim(&share.searches, share.limits.searches, "searches")).transpose()
    }

    pub fn claim_socket(&self) -> Result<Claim, Failure> {
        self.share.as_ref().map(|share| claim(&share.sockets, share.limits.sockets, "sockets")).transpose()
    }

    fn owes_time(&self) -> bool {
        self.share.as_ref().is_some_and(|share| *lock(&share.paid_until) > Instant::now())
    }
}

fn claim(permits: &Arc<Semaphore>, limit: usize, what: &str) -> Result<OwnedSemaphorePermit, Failure> {
    Arc::clone(permits).try_acquire_owned().map_err(|_| too_many(format!("{limit} {what} at once")))
}

fn too_many(limit: String) -> Failure {
    Failure::new(ErrorCode::TooManyRequests, format!("one visitor is limited to {limit}"))
}

/// The visitors who are doing something now. The others need no memory: their cookie names their games.
#[derive(Debug, Default)]
pub(crate) struct Visitors(Mutex<HashMap<String, Arc<Visitor>>>);

impl Visitors {
    pub fn get(&self, token: &str, limits: VisitorLimits) -> Arc<Visitor> {
        let mut visitors = lock(&self.0);
        if visitors.len() == visitors.capacity() {
            visitors.retain(|_, visitor| Arc::strong_count(visitor) > 1 || visitor.owes_time());
        }
        Arc::clone(visitors.entry(token.to_owned()).or_insert_with(|| Arc::new(Visitor::public(token, limits))))
    }
}
