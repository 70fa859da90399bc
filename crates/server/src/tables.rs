//! The games that sockets are following: who must hear of a change, and how long the present move has taken.
//!
//! This is the only state of a game that is not in the library. Losing it gives the side to move its turn's time back.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use crate::lock;

/// Games that nobody follows are forgotten when there are more tables than this.
const MOST_TABLES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tables(Arc<Mutex<HashMap<i64, Table>>>);

#[derive(Debug, Default)]
struct Table {
    changes: watch::Sender<()>,
    followers: usize,
    /// The revision of the game that is being timed.
    revision: u64,
    /// The time that it was followed for before `since`.
    earlier: Duration,
    /// `None` while nobody follows the game.
    since: Option<Instant>,
}

/// How long the side to move has thought.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stopwatch {
    pub elapsed: Duration,
    pub running: bool,
}

impl Tables {
    pub fn follow(&self, id: i64) -> Follower {
        let mut tables = lock(&self.0);
        if tables.len() > MOST_TABLES {
            tables.retain(|_, table| table.followers > 0);
        }
        let table = tables.entry(id).or_default();
        table.followers += 1;
        table.since.get_or_insert_with(Instant::now);
        Follower { tables: self.clone(), id, changes: table.changes.subscribe() }
    }

    /// The stopwatch of a game, which starts again at each new revision.
    pub fn stopwatch(&self, id: i64, revision: u64) -> Stopwatch {
        let mut tables = lock(&self.0);
        let Some(table) = tables.get_mut(&id) else { return Stopwatch::default() };
        if revision > table.revision {
            (table.revision, table.earlier) = (revision, Duration::ZERO);
            table.since = table.since.map(|_| Instant::now());
        }
        let elapsed = table.earlier + table.since.map_or(Duration::ZERO, |since| since.elapsed());
        // A record keeps whole milliseconds, and a game must be the same when it is read back.
        Stopwatch { elapsed: Duration::from_millis(crate::millis(elapsed)), running: table.since.is_some() }
    }

    pub fn announce_change(&self, id: i64) {
        if let Some(table) = lock(&self.0).get(&id) {
            table.changes.send_replace(());
        }
    }
}

/// Keeps a game's stopwatch running until it is dropped.
#[derive(Debug)]
pub(crate) struct Follower {
    tables: Tables,
    pub id: i64,
    changes: watch::Receiver<()>,
}

impl Follower {
    pub async fn changed(&mut self) {
        self.changes.changed().await.expect("a table outlives its followers");
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        if let Some(table) = lock(&self.tables.0).get_mut(&self.id) {
            table.followers -= 1;
            if let Some(since) = table.since.take_if(|_| table.followers == 0) {
                table.earlier += since.elapsed();
            }
        }
    }
}
