//! PGN of both games, and the plain text that is PGN with parts missing: move lists, WXF text, FEN and EPD.
//!
//! A game is read in three steps. [`scan`] cuts it into tokens, [`read`] works out which game and dialect those are
//! in, and [`replay`] builds the tree while checking each move.

mod epd;
mod heading;
mod read;
mod replay;
mod scan;
mod start;
mod symbols;
mod tag_pair;
mod token;
mod write;

use std::io::{self, Read};

use self::read::Habits;
use self::scan::Section;
pub(crate) use self::start::standard_start;
pub(crate) use self::write::write;
use crate::encoding::TextStream;
use crate::{Entry, Limit, ReadOptions, limits};

/// The games of a stream of text.
pub(crate) struct Games<R> {
    stream: TextStream<R>,
    section: Section,
    habits: Habits,
}

impl<R: Read> Games<R> {
    pub fn new(stream: TextStream<R>) -> Self {
        Self { stream, section: Section::default(), habits: Habits::default() }
    }

    pub fn next_entry(&mut self, options: &ReadOptions) -> io::Result<Option<Entry>> {
        while !(self.stream.is_complete() && self.stream.text().is_empty()) {
            let text = self.stream.text();
            let is_past_limit = text.len() > limits::GAME_BYTES + scan::LOOKAHEAD;
            let Some(length) = self.section.scan(text, self.stream.is_complete() || is_past_limit) else {
                self.stream.extend()?;
                continue;
            };
            let (is_cut_off, line) = (length == text.len() && !self.stream.is_complete(), self.stream.line());
            let entry = match length > limits::GAME_BYTES {
                true => Some(Entry::refused(Some(line), Limit::GameBytes)),
                false => read::section(&text[..length], line, &self.section, options, &mut self.habits),
            };
            self.stream.consume(length);
            if is_cut_off {
                self.stream.skip_until(tag_pair::next_tag_line)?;
            }
            if entry.is_some() {
                return Ok(entry);
            }
        }
        Ok(None)
    }
}

/// Whether some line of `text` starts with a tag pair.
pub(crate) fn has_tag_line(text: &str) -> bool {
    tag_pair::tag_name(text.trim_start_matches('\u{FEFF}'), false).is_some() || tag_pair::next_tag_line(text).is_some()
}
