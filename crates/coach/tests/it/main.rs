mod annotations;
mod giveaways;
mod practice;
mod reviews;

use riverrook_coach::{Effort, Settings};
use riverrook_records::{AnyRecord, ReadOptions, read_all};

fn record(pgn: &str) -> AnyRecord {
    read_all(pgn.as_bytes(), ReadOptions::default()).unwrap().records.remove(0)
}

fn quick() -> Settings {
    Settings { effort: Effort::Nodes(1000), ..Settings::default() }
}
