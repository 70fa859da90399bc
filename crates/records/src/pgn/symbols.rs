//! The signs that stand between moves: glyphs, results and null moves.

use super::token::is_word_character;
use crate::GameResult;

/// The marks that follow a move directly, for the glyphs `$1` to `$6`.
pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Printed signs with their glyph numbers. Where one sign ends in another, the longer comes first.
const SIGNS: [(&str, u8); 32] = [
    (">=", 142),
    ("<=", 143),
    ("≥", 142),
    ("⌓", 142),
    ("≤", 143),
    ("∆", 140),
    ("=/∞", 44),
    ("=∞", 44),
    ("+/=", 14),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+=", 14),
    ("=+", 15),
    ("+-", 18),
    ("+−", 18),
    ("-+", 19),
    ("−+", 19),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("⩲", 14),
    ("⩱", 15),
    ("±", 16),
    ("∓", 17),
    ("⨀", 22),
    ("⊙", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("⇄", 132),
];

const NOVELTY: u8 = 146;

/// The glyph of a word that is nothing but a sign.
pub fn glyph(word: &str) -> Option<u8> {
    if word == "N" {
        return Some(NOVELTY);
    }
    SIGNS.iter().find(|(sign, _)| *sign == word).map(|&(_, glyph)| glyph)
}

/// The length and glyph of the sign that a move such as `Nf3+-` ends in.
pub fn glyph_suffix(word: &str) -> Option<(usize, u8)> {
    SIGNS.iter().find(|(sign, _)| word.ends_with(sign)).map(|&(sign, glyph)| (sign.len(), glyph))
}

/// The result that `text` starts with, where spaces may surround the dash, and its length.
pub fn spaced_result(text: &str) -> Option<(GameResult, usize)> {
    let (result, rest) = GameResult::from_spaced_score(text)?;
    (!rest.starts_with(is_word_character)).then_some((result, text.len() - rest.len()))
}

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@" | "<>")
}

/// Whether a word says nothing: a rule of dashes, a check sign on its own, or `e.p.` after a capture.
pub fn is_decoration(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep")
        || !(is_null_move(word) || word.contains(|c: char| c.is_alphanumeric() || ('♔'..='♟').contains(&c)))
}

/// Whether a word is an arrow, a mathematical sign or a picture that its writer meant something by.
pub fn is_pictograph(word: &str) -> bool {
    word.starts_with(
        |c| matches!(c, '\u{2190}'..='\u{2211}' | '\u{2213}'..='\u{24FF}' | '\u{25A0}'..='\u{2BFF}' | '\u{1F000}'..),
    )
}
