//! Divides the server among those who use it.
//!
//! Whatever a request uses counts against a chain of shares: its visitor's, its address's and the whole server's. A
//! request that has to wait does so at each in turn, so a long queue at one share holds up nobody outside that share.

mod rates;
mod storage;

use std::collections::HashMap;
use std::fmt::Display;
use std::net::IpAddr;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use riverrook_app::api::{ErrorCode, Failure};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::limits::{KIB, Limits, ShareLimits};
use rates::Meters;
pub(crate) use riverrook_app::routes::Purpose;
pub(crate) use storage::StorageQuota;

/// One customer of a provider may have every IPv6 address under a prefix of this length.
const IPV6_PREFIX: u32 = 48;

/// The fields of [`ShareLimits`] that count something in use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Resource {
    Connections,
    Requests,
    Sockets,
    Searches,
    RunningSearches,
    Workers,
    RecordWorkers,
    MemoryKib,
}

impl Resource {
    const ALL: [Self; 8] = {
        use Resource::*;
        [Connections, Requests, Sockets, Searches, RunningSearches, Workers, RecordWorkers, MemoryKib]
    };

    fn limit(self, limits: &ShareLimits) -> usize {
        match self {
            Self::Connections => limits.connections,
            Self::Requests => limits.requests,
            Self::Sockets => limits.sockets,
            Self::Searches => limits.searches,
            Self::RunningSearches => limits.running_searches,
            Self::Workers => limits.workers,
            Self::RecordWorkers => limits.record_workers,
            Self::MemoryKib => limits.memory_kib,
        }
    }

    fn describe(self, limit: usize) -> String {
        match self {
            Self::Connections => format!("{limit} connections"),
            Self::Requests => format!("{limit} requests at once"),
            Self::Sockets => format!("{limit} sockets"),
            Self::Searches => format!("{limit} searches, running or waiting"),
            Self::RunningSearches => format!("{limit} running searches"),
            Self::Workers | Self::RecordWorkers => format!("{limit} threads"),
            Self::MemoryKib => format!("{} MiB for uploads, waiting games and unread answers", limit / KIB),
        }
    }
}

/// Tells apart the shares of one tier.
type Key = u128;

/// All the shares of one kind, such as those of addresses.
#[derive(Debug)]
struct Tier {
    /// As a refusal names it.
    holder: &'static str,
    refusal: ErrorCode,
    limits: ShareLimits,
    /// A share lasts only while something counts against it.
    in_use: Mutex<HashMap<Key, Weak<Share>>>,
    meters: Option<Meters>,
}

impl Tier {
    fn new(holder: &'static str, refusal: ErrorCode, limits: ShareLimits) -> Arc<Self> {
        Arc::new(Self { holder, refusal, limits, in_use: Mutex::default(), meters: limits.rates.map(Meters::new) })
    }

    fn share(self: &Arc<Self>, key: Key) -> Arc<Share> {
        let mut in_use = self.in_use.lock();
        in_use.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let free = Resource::ALL.map(|resource| Arc::new(Semaphore::new(resource.limit(&self.limits))));
            let share = Arc::new(Share { tier: Arc::clone(self), key, free });
            in_use.insert(key, Arc::downgrade(&share));
            share
        })
    }

    fn limited_to(&self, limit: impl Display) -> String {
        format!("{} is limited to {limit}", self.holder)
    }
}

#[derive(Debug)]
struct Share {
    tier: Arc<Tier>,
    key: Key,
    /// By [`Resource`].
    free: [Arc<Semaphore>; Resource::ALL.len()],
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut in_use = self.tier.in_use.lock();
        // The holder may have been given a new share in the meantime.
        if in_use.get(&self.key).is_some_and(|share| share.strong_count() == 0) {
            in_use.remove(&self.key);
        }
    }
}

/// The shares that one request or connection counts against, the narrowest first.
#[derive(Clone, Debug)]
pub(crate) struct Shares(Arc<[Arc<Share>]>);

/// Counts against some shares until it is dropped.
#[derive(Debug)]
pub(crate) struct Claim {
    _permits: Vec<OwnedSemaphorePermit>,
    _shares: Shares,
}

impl Shares {
    /// Takes one of `resource`, or refuses at once and names the limit.
    pub fn claim(&self, resource: Resource) -> Result<Claim, Failure> {
        self.claim_amount(resource, |_| 1)
    }

    /// No one thing counts for more than half a share, so even the largest answer can be had.
    pub fn claim_memory(&self, bytes: usize) -> Result<Claim, Failure> {
        self.claim_amount(Resource::MemoryKib, |limit| bytes.div_ceil(KIB).min(limit / 2))
    }

    fn claim_amount(&self, resource: Resource, amount: impl Fn(usize) -> usize) -> Result<Claim, Failure> {
        let mut permits = Vec::new();
        for share in self.0.iter() {
            let (tier, limit) = (&share.tier, resource.limit(&share.tier.limits));
            let permit = Arc::clone(&share.free[resource as usize]).try_acquire_many_owned(amount(limit) as u32);
            permits.push(permit.map_err(|_| Failure::new(tier.refusal, tier.limited_to(resource.describe(limit))))?);
        }
        Ok(Claim { _permits: permits, _shares: self.clone() })
    }

    /// Takes one of `resource` when its turn comes.
    pub async fn wait_for(&self, resource: Resource) -> Claim {
        let mut permits = Vec::new();
        for share in self.0.iter() {
            let permit = Arc::clone(&share.free[resource as usize]).acquire_owned().await;
            permits.push(permit.expect("a share's semaphores are never closed"));
        }
        Claim { _permits: permits, _shares: self.clone() }
    }

    /// Counts a request or a socket message against each share's rate.
    pub fn count_request(&self) -> Result<(), Failure> {
        for (share, meters) in self.metered() {
            let refusal = |limit| Failure::new(ErrorCode::TooManyRequests, share.tier.limited_to(limit));
            meters.count_request(share.key).map_err(refusal)?;
        }
        Ok(())
    }

    fn metered(&self) -> impl Iterator<Item = (&Arc<Share>, &Meters)> {
        self.0.iter().filter_map(|share| Some((share, share.tier.meters.as_ref()?)))
    }
}

/// Every share of a server.
#[derive(Debug)]
pub(crate) struct Ledger {
    server: Arc<Share>,
    public: Option<PublicTiers>,
}

#[derive(Debug)]
struct PublicTiers {
    visitors: Arc<Tier>,
    newcomers: Arc<Tier>,
    addresses: Arc<Tier>,
}

impl Ledger {
    pub fn new(limits: &Limits) -> Self {
        let public = limits.public.as_ref().map(|public| PublicTiers {
            visitors: Tier::new("one visitor", ErrorCode::TooManyRequests, public.visitor),
            newcomers: Tier::new("without a cookie, one address", ErrorCode::TooManyRequests, public.newcomers),
            addresses: Tier::new("one address", ErrorCode::TooManyRequests, public.address),
        });
        Self { server: Tier::new("the server", ErrorCode::Busy, limits.server).share(0), public }
    }

    pub fn of_server(&self) -> Shares {
        Shares([Arc::clone(&self.server)].into())
    }

    pub fn of_address(&self, address: IpAddr) -> Shares {
        let Some(tiers) = &self.public else { return self.of_server() };
        Shares([tiers.addresses.share(address_key(address)), Arc::clone(&self.server)].into())
    }

    /// An address's requests without a cookie have one share between them. It lies beside the address's share, not
    /// within it, or a crowd that is arriving would get only a few turns among all those who are there.
    pub fn of_visitor(&self, address: IpAddr, cookie: Option<u128>) -> Shares {
        let Some(tiers) = &self.public else { return self.of_server() };
        let address = address_key(address);
        let server = Arc::clone(&self.server);
        Shares(match cookie {
            Some(token) => [tiers.visitors.share(token), tiers.addresses.share(address), server].into(),
            None => [tiers.newcomers.share(address), server].into(),
        })
    }

    /// Forgets those whose rates have recovered in full.
    pub fn sweep(&self) {
        let Some(PublicTiers { visitors, newcomers, addresses }) = &self.public else { return };
        [visitors, newcomers, addresses].iter().filter_map(|tier| tier.meters.as_ref()).for_each(Meters::sweep);
    }
}

fn address_key(address: IpAddr) -> Key {
    match address.to_canonical() {
        IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
        IpAddr::V6(address) => address.to_bits() & (u128::MAX << (128 - IPV6_PREFIX)),
    }
}

#[cfg(test)]
mod tests;
