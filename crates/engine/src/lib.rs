//! Riverrook's search and networks.
//!
//! [`Engine`] is the way in. To see how it thinks, read `search/deepening.rs` and then `search/node.rs`, which names
//! each technique in the order that it is applied.
//!
//! This crate is internal to Riverrook: its interface may change in any release.

mod analysis;
mod bench;
pub mod chance;
pub mod data;
pub mod ending;
mod engine;
mod game;
mod level;
mod limits;
mod memory;
pub mod network;
mod openings;
mod perft;
mod report;
mod search;
mod spec;
mod table;
mod tablebase;
mod time;
mod tuning;
pub mod ucci;
mod workers;

pub use analysis::{Analysis, Line, Wdl};
pub use bench::{BENCH_DEPTH, Bench, bench};
pub use engine::{DEFAULT_HASH_MIB, Engine, HASH_MIB, Remembered, THREADS};
pub use game::EngineGame;
pub use level::{Level, NoSuchLevel};
pub use limits::{Clock, DEFAULT_ANALYSIS_TIME, DEFAULT_MOVE_OVERHEAD, Limits, MAX_DEPTH, Signals};
pub use memory::Pages;
pub use network::{Network, NetworkError};
pub use openings::{RandomOpenings, random_chess960_start};
pub use perft::{perft, perft_by_move};
pub use report::{AnalysisLine, AnalysisReport};
pub use riverrook_knowledge::{Knowledge, Value, exchange};
pub use riverrook_rules::{Score, WhiteScore};
pub use spec::{EngineSpec, SetupError};
pub use table::{Bound, OutOfMemory};
pub use tablebase::{Proven, RankedMove, Tablebase};
#[cfg(feature = "spsa")]
pub use tuning::spsa;
pub use workers::{all_cores, share_out};
