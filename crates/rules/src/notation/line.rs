//! A sequence of moves, as typed after `--moves` or shown as an engine's line.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Language, MoveError, Notation, Typist, looks_like_move, narrow, spelled_move_length};
use crate::{Game, History, Move};

/// The first text of a sequence that is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} of the list: {error}", index + 1)]
pub struct LineError {
    /// The number of moves before it.
    pub index: usize,
    pub error: MoveError,
}

/// Reads legal moves in any notation, with or without move numbers.
pub fn read_moves<G: Game>(start: &G, text: &str) -> Result<Vec<Move>, LineError> {
    read_moves_as(start, text, G::DEFAULT_NOTATION)
}

/// Like [`read_moves`], but a list that makes sense in several notations is taken to be in `notation`.
pub fn read_moves_as<G: Game>(start: &G, text: &str, notation: Notation) -> Result<Vec<Move>, LineError> {
    let words = split(text);
    let typist = Typist::of(G::KIND, &words, notation, Language::ENGLISH);
    let mut position = start.clone();
    let read_and_play = |(index, word): (usize, &&str)| {
        let mv = typist.read(&position, word).map_err(|error| LineError { index, error })?;
        position.play_unchecked(mv);
        Ok(mv)
    };
    words.iter().enumerate().map(read_and_play).collect()
}

/// The game that the moves of [`read_moves_as`] make.
pub fn read_history<G: Game>(start: G, text: &str, notation: Notation) -> Result<History<G>, LineError> {
    let mut history = History::new(start);
    for mv in read_moves_as(history.start(), text, notation)? {
        history.push(mv).expect("only legal moves are read");
    }
    Ok(history)
}

/// Writes a sequence of legal moves.
pub fn write_moves<G: Game>(start: &G, moves: &[Move], notation: Notation) -> Vec<String> {
    let mut position = start.clone();
    let write_and_play = |&mv: &Move| {
        let mut text = String::new();
        position.write_and_play(mv, notation, &mut text);
        text
    };
    moves.iter().map(write_and_play).collect()
}

fn split(mut text: &str) -> Vec<&str> {
    let is_separator = |c: char| c.is_whitespace() || narrow(c) == ',';
    let mut words = Vec::new();
    loop {
        text = text.trim_start_matches(is_separator);
        if text.is_empty() {
            return words;
        }
        let length = spelled_move_length(text).or_else(|| text.find(is_separator)).unwrap_or(text.len());
        let word = &text[..length];
        let after_digits = word.trim_start_matches(|c| narrow(c).is_ascii_digit());
        let after_number = after_digits.trim_start_matches(|c| matches!(narrow(c), '.' | '…'));
        if after_number.len() < after_digits.len() && !looks_like_move(word) {
            text = &text[length - after_number.len()..];
            continue;
        }
        if !matches!(word, "e.p." | "1-0" | "0-1" | "1/2-1/2" | "*") {
            words.push(word);
        }
        text = &text[length..];
    }
}
