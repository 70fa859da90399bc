//! What each holder of a share has used lately: requests, and room in the library.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{Key, Purpose};
use crate::limits::{KIB, Rates};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// A refusal is the limit, in words.
#[derive(Debug)]
pub(super) struct Meters {
    rates: Rates,
    requests: DefaultKeyedRateLimiter<Key>,
    imported_kib: DefaultKeyedRateLimiter<Key>,
    played_kib: DefaultKeyedRateLimiter<Key>,
}

impl Meters {
    pub fn new(rates: Rates) -> Self {
        let daily_kib = rates.daily_mib * KIB as u32;
        Self {
            rates,
            requests: limiter(Duration::from_secs(1) / rates.requests, rates.burst),
            imported_kib: limiter(DAY / daily_kib, daily_kib),
            played_kib: limiter(DAY / daily_kib, daily_kib),
        }
    }

    pub fn count_request(&self, key: Key) -> Result<(), String> {
        self.requests.check_key(&key).map_err(|_| format!("{} requests a second", self.rates.requests))
    }

    pub fn count_stored(&self, key: Key, purpose: Purpose, bytes: u64) -> Result<(), String> {
        let (limiter, what) = match purpose {
            Purpose::Import => (&self.imported_kib, "imports"),
            Purpose::Play => (&self.played_kib, "games and reviews"),
        };
        let kib = u32::try_from(bytes.div_ceil(KIB as u64)).unwrap_or(u32::MAX);
        let Some(kib) = NonZeroU32::new(kib) else { return Ok(()) };
        match limiter.check_key_n(&key, kib) {
            Ok(Ok(())) => Ok(()),
            _ => Err(format!("storing {} MiB of {what} a day", self.rates.daily_mib)),
        }
    }

    pub fn sweep(&self) {
        for limiter in [&self.requests, &self.imported_kib, &self.played_kib] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// Allows `burst` units at once, and regains one in each `period`.
fn limiter(period: Duration, burst: u32) -> DefaultKeyedRateLimiter<Key> {
    let quota = Quota::with_period(period).expect("a period is above zero");
    RateLimiter::keyed(quota.allow_burst(NonZeroU32::new(burst).expect("a burst is above zero")))
}
