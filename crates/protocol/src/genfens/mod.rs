//! OpenBench's `genfens N seed S book None|FILE`: openings for its workers to play out.

mod book;

use std::path::Path;

use fastrand::Rng;
use riverrook_engine::{EngineGame, RandomOpenings};
use riverrook_rules::History;

use crate::lines::Output;

const USAGE: &str = "genfens needs a count, `seed` and a number, and `book` and a file or None";
/// The random moves to play from the start position, and from a book's.
const PLIES: u32 = 8;
const PLIES_AFTER_BOOK: u32 = 2;

pub fn run<G: EngineGame>(arguments: &str, chess960: bool, output: &Output) -> Result<(), String> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let [count, "seed", seed, "book", book, ..] = words[..] else { return Err(USAGE.into()) };
    let (Ok(count), Ok(seed)) = (count.parse(), seed.parse()) else { return Err(USAGE.into()) };
    let (starts, plies) = match book {
        "None" => (vec![G::start()], PLIES),
        path => (book::read(Path::new(path), chess960).map_err(|why| format!("{path}: {why}"))?, PLIES_AFTER_BOOK),
    };

    let (mut rng, mut openings) = (Rng::with_seed(seed), RandomOpenings::new(History::default(), plies, seed));
    for _ in 0_u64..count {
        openings.start_from(History::new(starts[rng.usize(..starts.len())].clone()));
        let Some(opening) = openings.next() else { break };
        if !output.send(format_args!("info string genfens {}", opening.position().explicit_fen())) {
            break;
        }
    }
    Ok(())
}
