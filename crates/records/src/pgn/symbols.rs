//! The signs that stand between moves: glyphs and null moves.

/// The marks that follow a move directly, for the glyphs `$1` to `$6`.
pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Printed signs with their glyph numbers. Where one sign ends in another, the longer comes first.
const SIGNS: [(&str, u8); 18] = [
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
    ("↑", 36),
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

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// Whether a word says nothing: a rule of dashes, a check sign on its own, or `e.p.` after a capture.
pub fn is_decoration(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep")
        || !(is_null_move(word) || word.contains(|c: char| c.is_alphanumeric() || ('♔'..='♟').contains(&c)))
}
