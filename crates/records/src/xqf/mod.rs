//! XQF, the binary format of XQStudio: a header of 1,024 bytes, then the tree depth first.
//!
//! Version 10 is plain. Versions 11 to 18 scramble squares, moves and comments with keys from the header.

mod read;
mod write;

use riverrook_rules::{Square, Xiangqi};

pub(crate) use self::read::read;
pub(crate) use self::write::write;
use crate::{GameResult, slots};

const MAGIC: &[u8] = b"XQ";
const PLAIN_VERSION: u8 = 10;
const HEADER_BYTES: usize = 0x400;

// Offsets in the header.
const VERSION: usize = 0x02;
const SQUARES: usize = 0x10;
const SIDE_TO_MOVE: usize = 0x32;
const RESULT: usize = 0x33;
const KIND: usize = 0x40;

/// Tag, offset and size of each text field. Its first byte is the length of the text.
const FIELDS: [(&str, usize, usize); 11] = [
    ("Title", 0x50, 64),
    ("Event", 0xD0, 64),
    ("Date", 0x110, 16),
    ("Site", 0x120, 16),
    ("Red", 0x130, 16),
    ("Black", 0x140, 16),
    ("TimeControl", 0x150, 64),
    ("RedTime", 0x190, 16),
    ("BlackTime", 0x1A0, 16),
    ("Annotator", 0x1D0, 16),
    ("Author", 0x1E0, 16),
];

/// By their byte in the header.
const RESULTS: [GameResult; 5] =
    [GameResult::Unfinished, GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw, GameResult::Draw];

// What a move's two squares are stored as, beyond their numbers.
const FROM_BIAS: u8 = 24;
const TO_BIAS: u8 = 32;

// The flags of a move in version 10.
const PLAIN_HAS_CHILD: u8 = 0xF0;
const PLAIN_HAS_SIBLING: u8 = 0x0F;

/// Whether a file starts like XQF. The version is a control character, which text that starts with `XQ` has not.
pub(crate) fn is_xqf(head: &[u8]) -> bool {
    head.starts_with(MAGIC) && head.get(VERSION).is_some_and(|&version| version < b' ') && head.contains(&0)
}

fn decode_square(number: u8) -> Option<Square> {
    slots::square((number / 10).into(), (number % 10).into())
}

fn encode_square(square: Square) -> u8 {
    (10 * square.file::<Xiangqi>() + square.rank::<Xiangqi>()) as u8
}
