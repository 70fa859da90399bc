//! OpenBench's `genfens N seed S book None|FILE`: openings for its workers to play out.

use std::fs;

use fastrand::Rng;
use riverrook_engine::{EngineGame, RandomOpenings};
use riverrook_rules::History;

use crate::lines::Output;

const USAGE: &str = "genfens needs a count, `seed` and a number, and `book` and a file or None";
/// The random moves to play from the start position, and from a book's.
const PLIES: u32 = 8;
const PLIES_AFTER_BOOK: u32 = 2;

pub fn run<G: EngineGame>(arguments: &str, output: &Output) -> Result<(), String> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let [count, "seed", seed, "book", book, ..] = words[..] else { return Err(USAGE.into()) };
    let (Ok(count), Ok(seed)) = (count.parse(), seed.parse()) else { return Err(USAGE.into()) };
    let (starts, plies) = match book {
        "None" => (vec![G::start()], PLIES),
        path => (read_book(path).map_err(|why| format!("{path}: {why}"))?, PLIES_AFTER_BOOK),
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

/// One position a line, as FEN or EPD.
fn read_book<G: EngineGame>(path: &str) -> Result<Vec<G>, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let read = |(index, line): (usize, &str)| {
        let fields: Vec<&str> = line.split_whitespace().take(4).map(|field| field.trim_end_matches(';')).collect();
        G::from_fen(&fields.join(" ")).map_err(|error| format!("line {}: {error}", index + 1))
    };
    let lines = text.trim_start_matches('\u{feff}').lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let positions: Vec<G> = lines.map(read).collect::<Result<_, _>>()?;
    if positions.is_empty() { Err("it holds no position".into()) } else { Ok(positions) }
}
