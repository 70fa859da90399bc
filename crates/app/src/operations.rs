//! What the operations of an EPD line say of a position's answer: `bm`, `am` and `dm`.

use std::iter;

use riverrook_records::Tags;
use riverrook_rules::notation::{Dialect, excerpt, narrow, spelled_move_length};
use riverrook_rules::{Game, Move};

/// Some suites write `mate 3` for `dm 3`, and others `bm #3`.
pub(crate) const OPCODES: [&str; 4] = ["bm", "am", "dm", "mate"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Operations {
    pub best: Vec<Move>,
    pub avoided: Vec<Move>,
    /// The moves until mate, negative if the side to move is the one mated.
    pub mate: Option<i32>,
    /// What could not be read, and is missing from the rest.
    pub faults: Vec<String>,
}

impl Operations {
    pub fn read<G: Game>(position: &G, tags: &Tags, dialect: Dialect) -> Self {
        let mut read = Self::default();
        for (opcode, operand) in OPCODES.into_iter().filter_map(|opcode| Some((opcode, tags.get(opcode)?))) {
            if words(operand).next().is_none() {
                read.faults.push(format!("{opcode} is empty"));
            }
            for word in words(operand) {
                if let Err(fault) = read.add(position, opcode, word, dialect) {
                    read.faults.push(format!("{opcode}: {fault}"));
                }
            }
        }
        read
    }

    fn add<G: Game>(&mut self, position: &G, opcode: &str, word: &str, dialect: Dialect) -> Result<(), String> {
        let mv = || position.read_move_in(word, dialect).map_err(|error| error.to_string());
        match opcode {
            "am" => self.avoided.push(mv()?),
            "bm" if !word.starts_with('#') => self.best.push(mv()?),
            _ => {
                let moves = word.trim_start_matches('#').parse::<i16>().ok().filter(|&moves| moves != 0);
                let moves = moves.ok_or_else(|| format!("{} is no number of moves until mate", excerpt(word)))?;
                self.mate.get_or_insert(moves.into());
            }
        }
        Ok(())
    }
}

/// The texts of all moves that the operations name.
pub(crate) fn move_texts(tags: &Tags) -> impl Iterator<Item = &str> {
    ["bm", "am"].into_iter().filter_map(|opcode| tags.get(opcode)).flat_map(words)
}

/// A move in Vietnamese words has spaces of its own.
fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || narrow(c) == ',';
    let next = move || {
        rest = rest.trim_start_matches(is_separator);
        let length = spelled_move_length(rest).or_else(|| rest.find(is_separator)).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(length);
        Some(word).filter(|word| !word.is_empty())
    };
    iter::from_fn(next).filter(|&word| word != "e.p.")
}
