//! The pieces that move text is cut into, and the characters that bound them.

use std::borrow::Cow;

use super::wrapping;
use crate::GameResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A move, or anything else that is not one of the other kinds.
    Word,
    Glyph(u8),
    Comment,
    Open,
    Close,
    Result(GameResult),
    /// A FEN, or an EPD line with its operations.
    Position,
    /// A line above the moves such as `Result: 1-0`.
    Labelled,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    /// Offsets are small, as the text in view is not much longer than a game may be.
    pub fn new(kind: Kind, start: usize, end: usize) -> Self {
        Self { kind, start: start as u32, end: end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    /// The text without the line breaks that only wrap it.
    pub fn unwrapped(self, section: &str) -> Cow<'_, str> {
        wrapping::unwrap(section, self.start(), self.end())
    }

    pub fn text(self, section: &str) -> &str {
        &section[self.start as usize..self.end as usize]
    }
}

/// The kind and length of a move like `Nbxd2+` or a number like `23.`, if one stands between the next two spaces.
///
/// Eight bytes are judged at once, since a loop over a word mispredicts its end nearly every time.
#[inline]
pub fn plain_token(text: &[u8]) -> Option<(Kind, usize)> {
    let [b' ' | b'\n', rest @ ..] = text else { return None };
    let bytes = rest.first_chunk::<8>()?;
    let ends = (0..8).fold(1 << 8, |ends, index| ends | u32::from(!PLAIN[usize::from(bytes[index])]) << index);
    let (word, [b' ' | b'\n', ..]) = bytes.split_at(ends.trailing_zeros() as usize) else { return None };
    let kind = match word {
        [b'A'..=b'Z' | b'a'..=b'z', .., b'0'..=b'9'] | [b'A'..=b'Z' | b'a'..=b'z', .., b'0'..=b'9', b'+'] => Kind::Word,
        [b'2'..=b'9', b'.'] | [b'1'..=b'9', b'0'..=b'9', b'.'] | [b'1'..=b'9', b'0'..=b'9', b'.', b'.', b'.'] => {
            Kind::Number
        }
        _ => return None,
    };
    Some((kind, word.len()))
}

/// The bytes that [`plain_token`] takes into a word.
static PLAIN: [bool; 256] = {
    let (mut plain, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        plain[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-' | b'=');
        byte += 1;
    }
    plain
};

#[inline]
pub fn is_space(c: char) -> bool {
    c <= ' ' || c == ',' || (!c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}')))
}

#[inline]
pub fn is_word_character(c: char) -> bool {
    const DELIMITERS: u128 = {
        let (mut set, mut rest) = (0, b"()[]{}<>;!?$,*\"".as_slice());
        while let [byte, others @ ..] = rest {
            (set, rest) = (set | 1 << *byte, others);
        }
        set
    };
    match c {
        '\0'..=' ' => false,
        '!'..='\x7F' => DELIMITERS >> (c as u32) & 1 == 0,
        // Figurines, dashes, the capture cross, combining accents, and the mark of a byte that could not be decoded.
        '♔'..='♟' | '‐'..='—' | '−' | '×' | '\u{300}'..='\u{36F}' | '\u{FFFD}' => true,
        _ => c.is_alphanumeric(),
    }
}
