//! What can be said of a move's text without a position.

use alloc::borrow::Cow;
use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;

use super::{Dialect, Language, Signs, algebraic, relative, san};
use crate::{Chess, Xiangqi};

/// The ASCII character of which `c` is the full-width form, or else `c`.
#[inline]
pub fn narrow(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8),
        '\u{3000}' => ' ',
        _ => c,
    }
}

/// A move without its check signs and marks, and with typographic variants made plain.
#[inline]
pub(super) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return trim(text).into();
    }
    let plain = |c| match narrow(c) {
        '‐'..='—' | '−' => '-',
        '×' => 'x',
        // Text set in the figurine fonts of ChessBase has these where the pieces were.
        '¢' => '♔',
        '£' => '♕',
        '¦' => '♖',
        '¥' => '♗',
        '¤' => '♘',
        c => c,
    };
    // Russian names the king with two letters.
    let text: String = text.replace("Кр", "♔").chars().filter(|&c| !is_invisible(c)).map(plain).collect();
    trim(text.trim()).to_owned().into()
}

/// A byte order mark, or a selector that makes a figurine text or emoji.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{FEFF}' | '\u{FE0E}' | '\u{FE0F}')
}

#[inline]
fn trim(text: &str) -> &str {
    let text = text.trim_ascii_start();
    if text.as_bytes().last().is_some_and(u8::is_ascii_digit) {
        return text;
    }
    let is_mark = |c: char| matches!(c, '+' | '#' | '!' | '?' | '.' | ':' | '†' | '‡') || c.is_ascii_whitespace();
    let text = text.trim_end_matches(is_mark);
    text.strip_suffix("e.p").or_else(|| text.strip_suffix("ep")).map_or(text, |text| text.trim_end_matches(is_mark))
}

/// Whether a word has the form of a move in some notation of either game.
pub fn looks_like_move(word: &str) -> bool {
    let word = &*normalize(word);
    let from_one = Dialect { ranks_from_one: true, ..Dialect::default() };
    let in_language = |language| algebraic::is_readable::<Chess>(word, Dialect { language, ..Dialect::default() });
    let has_square = word.bytes().any(|byte| byte.is_ascii_digit());
    (has_square && Language::all().any(in_language))
        || san::castling_wing(word).is_some()
        || relative::is_readable(word, Signs::Either)
        || [Dialect::default(), from_one].into_iter().any(|dialect| algebraic::is_readable::<Xiangqi>(word, dialect))
}

/// The user's text for a message: quoted, cut short, and with control characters escaped.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 40;
    match text.char_indices().nth(MOST) {
        Some((cut, _)) => format!("{:?}", format!("{}…", &text[..cut])),
        None => format!("{text:?}"),
    }
}
