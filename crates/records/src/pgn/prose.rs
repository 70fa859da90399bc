//! Tells the lines of prose that follow a game's moves from moves that are mistyped.

use riverrook_rules::notation::{looks_like_move, spelled_move_length};

use super::numbers::Number;
use super::tag_pair::is_tag_pair;
use super::{epd, labels};
use crate::ccbridge::cbf;
use crate::{GameResult, dhtmlxq};

/// These bound the work. Whatever is longer counts as part of the moves.
const MOST_LINES: usize = 24;
const LONGEST_LINE: usize = 2000;
const WORDS_JUDGED: usize = 12;

/// What the lines are that stand after some moves.
pub enum Prose {
    /// They end the game, and have this length.
    Footer(usize),
    /// They head the next game.
    Heading,
    /// For at least this length they belong among the moves, where they may be a fault.
    AmongMoves(usize),
    /// More of the input will tell.
    Unknown,
}

/// `is_set_apart` says whether a blank line or a result comes before `text`.
pub fn after_moves(text: &str, is_set_apart: bool, is_complete: bool) -> Prose {
    let first_line = first_line(text);
    if !is_prose(first_line) {
        return Prose::AmongMoves(0);
    }
    let (mut length, mut lines) = (0, 0);
    for whole_line in text.split_inclusive('\n') {
        let line = whole_line.trim();
        lines += usize::from(!line.is_empty());
        if !is_complete && length + whole_line.len() == text.len() {
            return Prose::Unknown;
        } else if is_tag_pair(line) || dhtmlxq::is_start(line) || cbf::is_start(line) {
            break;
        } else if opens_game(line) {
            return Prose::Heading;
        } else if lines > MOST_LINES || ((line.contains(char::is_alphanumeric) || line == "*") && !is_prose(line)) {
            return Prose::AmongMoves(length);
        }
        length += whole_line.len();
    }
    let ends_in_result = text[..length].split_whitespace().next_back().and_then(GameResult::from_word).is_some();
    if labels::is_labelled(first_line) || (is_set_apart && !ends_in_result) {
        Prose::Footer(length)
    } else {
        Prose::AmongMoves(length)
    }
}

/// A line that is too long to be prose is not followed to its end, since it may hold a whole file of games.
pub fn first_line(text: &str) -> &str {
    text[..text.floor_char_boundary(2 * LONGEST_LINE)].lines().next().unwrap_or_default()
}

/// Whether the moves or the position of a game begin on a line.
pub fn opens_game(line: &str) -> bool {
    Number::parse(line).is_some_and(Number::is_first)
        || line.starts_with("START{")
        || line.split_whitespace().take(3).any(|word| epd::fen_length(word).is_some())
}

fn is_prose(line: &str) -> bool {
    let is_move_number = |number: Number| number.is_marked && number.value < 1000;
    let Some(first) = line.split_whitespace().next() else { return false };
    if line.len() > LONGEST_LINE || Number::parse(first).is_some_and(is_move_number) || is_meant_as_move(first) {
        return false;
    } else if labels::is_labelled(line) {
        return true;
    }
    let words = line.split_whitespace().take(WORDS_JUDGED);
    !first.starts_with(['{', '(', '[', ';', '$'])
        && line.contains(char::is_alphabetic)
        && spelled_move_length(line).is_none()
        && !has_numbered_move(line)
        && 2 * words.clone().filter(|word| looks_like_move(word)).count() < words.count()
}

/// Whether a word is a move, or so like one that it is probably a mistyped move.
pub fn is_meant_as_move(word: &str) -> bool {
    let is_like_square =
        word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic());
    let is_short = word.chars().nth(6).is_none();
    let has_piece_and_file = word.starts_with(|c| "车車俥马馬傌炮砲包相象仕士帅帥将將兵卒".contains(c))
        && word.chars().nth(1).is_some_and(|c| c.is_numeric() || "一二三四五六七八九".contains(c));
    let is_chinese_move =
        (has_piece_and_file || word.contains(['进', '進', '退', '平'])) && !word.contains([':', '：']);
    (is_short && (is_like_square || is_chinese_move)) || looks_like_move(word)
}

/// Whether a move number and a move stand somewhere in a line.
pub fn has_numbered_move(line: &str) -> bool {
    let numbers = line.match_indices(['.', '．', '、', ')']).filter(|&(at, _)| line[..at].ends_with(char::is_numeric));
    numbers.map(|(at, mark)| line[at + mark.len()..].trim_start_matches([' ', '.', '…'])).any(|rest| {
        const LONGEST_MOVE: usize = 12;
        let word: String = rest.chars().take(LONGEST_MOVE).take_while(|c| !c.is_whitespace()).collect();
        spelled_move_length(rest).is_some() || (word.starts_with(char::is_alphabetic) && looks_like_move(&word))
    })
}
