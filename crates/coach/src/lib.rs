//! Game review, explanations and practice.
//!
//! A [`Review`] holds only what the engine found. Its [`Report`] is derived from that: the judgements by `formulas`,
//! the claims by `explain`, which checks each on the board, and the sentences by `words`.
//!
//! ```
//! use riverrook_coach::{Language, Settings, review};
//! use riverrook_records::{ReadOptions, read_all};
//!
//! let game = &read_all("1. f3 e5 2. g4 Qh4#".as_bytes(), ReadOptions::default())?.records[0];
//! let report = review(game, &Settings::default()).report(Language::En, None);
//! assert_eq!(report.moves[2].motifs, ["allows-mate"]);
//! # Ok::<(), riverrook_records::ReadError>(())
//! ```
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

mod analyst;
mod digest;
mod explain;
mod export;
mod formulas;
mod lesson;
mod practice;
mod report;
mod review;
mod scale;
mod second_opinion;
mod words;

pub use analyst::{DEFAULT_NODES, Effort, Settings};
pub use digest::{Digest, Fault, Moves, Phase, SideDigest, TimeLeft};
pub use explain::{Claim, Mark};
pub use export::{Html, text};
pub use formulas::Judgement;
pub use practice::{Coach, Hint, Puzzle, Verdict};
pub use report::{Accuracy, Report, ReviewedMove};
pub use review::{Review, review};
pub use riverrook_records::{Ply, Wing};
pub use second_opinion::{SearchError, Searcher, SecondOpinion};
pub use words::{Language, Phrases};
