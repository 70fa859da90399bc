//! The games that clients are following: who must hear of a change, and how long the present move has taken.
//!
//! This is the only state of a game that is not in the library. Losing it gives the side to move its turn's time back.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use web_time::Instant;

/// Games that nobody follows are forgotten when there are more games than this.
const MOST_GAMES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct Followers {
    games: Arc<Mutex<HashMap<i64, FollowedGame>>>,
    relay: Option<fn(i64)>,
}

#[derive(Debug, Default)]
struct FollowedGame {
    listeners: Vec<Weak<Listener>>,
    followers: usize,
    /// The revision of the game that is being timed.
    revision: u64,
    /// The time that it was followed for before `since`.
    earlier: Duration,
    /// `None` while nobody follows the game.
    since: Option<Instant>,
}

impl FollowedGame {
    fn elapsed(&self) -> Duration {
        self.earlier + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

/// Hears that a game has changed.
pub type Listener = dyn Fn() + Send + Sync;

/// How long the side to move has thought.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    pub elapsed: Duration,
    pub running: bool,
}

impl Followers {
    /// Tells `relay` of every change too, for followers who do not share this memory.
    pub fn relaying_to(relay: fn(i64)) -> Self {
        Self { relay: Some(relay), ..Self::default() }
    }

    pub fn follow(&self, id: i64, on_change: Arc<Listener>) -> Follower {
        let mut games = self.games.lock();
        if games.len() > MOST_GAMES {
            games.retain(|_, game| game.followers > 0);
        }
        let game = games.entry(id).or_default();
        game.followers += 1;
        game.since.get_or_insert_with(Instant::now);
        let listener: Arc<Listener> = Arc::new(move || on_change());
        game.listeners.retain(|listener| listener.strong_count() > 0);
        game.listeners.push(Arc::downgrade(&listener));
        Follower { all: self.clone(), id, _listener: listener }
    }

    /// The stopwatch of a game, which starts again at each new revision.
    pub fn stopwatch(&self, id: i64, revision: u64) -> Stopwatch {
        let mut games = self.games.lock();
        let Some(game) = games.get_mut(&id) else { return Stopwatch::default() };
        if revision > game.revision {
            (game.revision, game.earlier) = (revision, Duration::ZERO);
            game.since = game.since.map(|_| Instant::now());
        }
        // A record keeps whole milliseconds, and a game must be the same when it is read back.
        Stopwatch { elapsed: Duration::from_millis(crate::millis(game.elapsed())), running: game.since.is_some() }
    }

    /// Counts no less than `elapsed` for this revision, as timed by a follower who does not share this memory.
    pub fn catch_up(&self, id: i64, revision: u64, elapsed: Duration) {
        if let Some(game) = self.games.lock().get_mut(&id).filter(|game| game.revision == revision) {
            game.earlier += elapsed.saturating_sub(game.elapsed());
        }
    }

    pub fn announce_change(&self, id: i64) {
        if let Some(relay) = self.relay {
            relay(id);
        }
        if let Some(game) = self.games.lock().get(&id) {
            game.listeners.iter().filter_map(Weak::upgrade).for_each(|listener| listener());
        }
    }
}

/// Keeps a game's stopwatch running until it is dropped.
#[derive(derive_more::Debug)]
#[debug("Follower({id})")]
pub struct Follower {
    all: Followers,
    pub id: i64,
    _listener: Arc<Listener>,
}

impl Drop for Follower {
    fn drop(&mut self) {
        if let Some(game) = self.all.games.lock().get_mut(&self.id) {
            game.followers -= 1;
            if let Some(since) = game.since.take_if(|_| game.followers == 0) {
                game.earlier += since.elapsed();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn catching_up_only_adds_time_and_only_to_the_same_revision() {
        let (followers, hour) = (Followers::default(), Duration::from_secs(3600));
        drop(followers.follow(1, Arc::new(|| {})));
        assert_eq!(followers.stopwatch(1, 5).elapsed, Duration::ZERO);
        for (revision, elapsed) in [(5, hour), (5, hour), (5, hour / 2), (4, 2 * hour), (6, 2 * hour)] {
            followers.catch_up(1, revision, elapsed);
            assert_eq!(followers.stopwatch(1, 5).elapsed, hour);
        }
        assert_eq!(followers.stopwatch(1, 6).elapsed, Duration::ZERO);
    }
}
