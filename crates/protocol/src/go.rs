//! Reading `go`, in both protocols' words.

use std::time::Duration;

use riverrook_engine::{Clock, Limits};
use riverrook_rules::Color;
use riverrook_rules::notation::excerpt;

use crate::Dialect;
use crate::options::Options;

const NUMBERED: [&str; 15] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "perft",
    "time",
    "increment",
    "opptime",
    "oppincrement",
    "oppmovestogo",
];
const BARE: [&str; 4] = ["infinite", "ponder", "draw", "searchmoves"];

#[derive(Debug, Default)]
pub struct Go<'a> {
    /// As floats, which allow fractions of a second and saturate where an integer would overflow.
    numbers: Vec<(&'a str, f64)>,
    infinite: bool,
    pub ponder: bool,
    pub offers_draw: bool,
    pub search_moves: Option<Vec<&'a str>>,
    /// What could not be understood. The search goes ahead regardless, since every `go` must be answered.
    pub complaints: Vec<String>,
}

impl<'a> Go<'a> {
    pub fn parse(arguments: &'a str) -> Self {
        let mut go = Self::default();
        let mut words = arguments.split_whitespace().peekable();
        let is_value = |word: &&str| !NUMBERED.contains(word) && !BARE.contains(word);
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "draw" => go.offers_draw = true,
                "searchmoves" => go.search_moves = Some(std::iter::from_fn(|| words.next_if(is_value)).collect()),
                "depth" if words.peek() == Some(&"infinite") => {}
                _ if NUMBERED.contains(&word) => {
                    let text = words.next_if(is_value).unwrap_or_default();
                    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
                    if number.is_none() {
                        go.complaints.push(format!("{word} needs a number, not {}", excerpt(text)));
                    }
                    go.numbers.push((word, number.unwrap_or(0.0).max(0.0)));
                }
                _ => go.complaints.push(format!("go has no {}, so it is skipped", excerpt(word))),
            }
        }
        go
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.numbers.iter().rev().find(|(word, _)| *word == name).map(|&(_, number)| number)
    }

    /// UCCI's `go depth 0`, which asks for the static score and no move.
    pub fn wants_static_score(&self, dialect: Dialect) -> bool {
        dialect == Dialect::Ucci && self.number("depth") == Some(0.0)
    }

    /// A limit of zero or less still gives a move, from the first iteration.
    pub fn limits(&self, turn: Color, options: &Options) -> Limits {
        let unlimited = Limits { lines: options.lines, move_overhead: options.move_overhead, ..Limits::default() };
        if self.infinite {
            return unlimited;
        }
        let count = |name| self.number(name).map(|number| number as u64);
        let small = |name| count(name).map(|number| u32::try_from(number).unwrap_or(u32::MAX));
        let duration = |name, unit: f64| {
            self.number(name).map(|number| Duration::try_from_secs_f64(number * unit).unwrap_or(Duration::MAX))
        };
        let ms = |name| duration(name, 0.001);
        let ucci_time = |name| if options.milliseconds { ms(name) } else { duration(name, 1.0) };

        let (own, other, increment) = turn.pick(("wtime", "btime", "winc"), ("btime", "wtime", "binc"));
        // Given only the opponent's clock, it is the best guess at our own.
        let clock = ms(own).or(ucci_time("time")).or(ms(other)).map(|remaining| Clock {
            remaining,
            increment: ms(increment).or(ucci_time("increment")).unwrap_or_default(),
            moves_to_go: small("movestogo").filter(|&moves| moves > 0),
        });
        let depth = if small("mate") == Some(0) { Some(1) } else { small("depth") };
        Limits { depth, nodes: count("nodes"), movetime: ms("movetime"), mate: small("mate"), clock, ..unlimited }
    }
}

/// Whether the search is sure to end without being told to.
pub fn is_bounded(limits: &Limits) -> bool {
    limits.depth.is_some() || limits.nodes.is_some() || limits.movetime.is_some() || limits.clock.is_some()
}
