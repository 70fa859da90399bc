//! Showing what a script prints, up to a limit.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

const USUAL_LINES: u64 = 50;
const LONGEST_LINE: usize = 200;

/// By the player's text. All copies of a player share one limit, for as long as any of them is running.
static RUNNING: Mutex<BTreeMap<String, Weak<Prints>>> = Mutex::new(BTreeMap::new());

#[derive(Debug)]
pub(super) struct Prints {
    name: String,
    most: u64,
    heard: AtomicU64,
}

impl Prints {
    pub fn of(player: String, name: &str, most: Option<u64>) -> Arc<Self> {
        let mut running = RUNNING.lock();
        running.retain(|_, prints| prints.strong_count() > 0);
        running.get(&player).and_then(Weak::upgrade).unwrap_or_else(|| {
            let prints = Arc::new(Self { name: name.to_owned(), most: most.unwrap_or(USUAL_LINES), heard: 0.into() });
            running.insert(player, Arc::downgrade(&prints));
            prints
        })
    }

    pub fn show(&self, line: &str) {
        let text = match self.heard.fetch_add(1, Ordering::Relaxed) {
            count if count < self.most => line.replace('\t', " "),
            count if count == self.most && count > 0 => format!("(more than {count} lines; prints=N shows more)"),
            _ => return,
        };
        let line = format!("[{}] {text}", self.name);
        let line: String = line.chars().filter(|c| !c.is_control()).take(LONGEST_LINE).chain(['\n']).collect();
        io::stderr().write_all(line.as_bytes()).ok();
    }
}
