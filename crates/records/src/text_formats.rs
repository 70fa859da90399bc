//! A text may hold games in several formats, with prose between them. This hands each piece to its format's reader.

use std::io::{self, Read};

use crate::ccbridge::cbf;
use crate::stream::{TextStream, count_lines};
use crate::{Encoding, Entry, InputFormat, Limit, Problem, ReadOptions, Warning, dhtmlxq, html, json, limits, pgn};

/// No reader decides anything by looking further than this past the end of a piece, or into the start of one.
pub const LOOKAHEAD: usize = 256;

/// What the text in view starts with. A reader gives none if it needs more of the input to tell.
pub struct Piece {
    pub length: usize,
    pub content: Content,
}

pub enum Content {
    Game(Box<Entry>),
    /// Text that may have been meant as a game, or as part of one.
    Skipped,
    /// See [`Entry::has_other_text`].
    OtherText,
    Nothing,
}

impl Piece {
    /// Calls `read` unless the game is too large.
    pub fn game(length: usize, line: usize, read: impl FnOnce() -> Entry) -> Self {
        let entry = if length > limits::GAME_BYTES { Entry::refused(Some(line), Limit::GameBytes) } else { read() };
        Self { length, content: Content::Game(Box::new(entry)) }
    }
}

/// The text in view, which starts on `line`.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    pub text: &'a str,
    pub line: usize,
    /// Whether no more will come, because the input has ended or the game is past the limit.
    pub is_complete: bool,
}

pub struct TextFormats<R> {
    stream: TextStream<R>,
    pgn: pgn::Games,
    json: json::Games,
    /// Whether this is a web page with DhtmlXQ in it. Nothing else of such a page is read but tagged PGN.
    is_page: bool,
    /// A game waits here until the next is found, so that the last can report the text after it.
    held: Option<Box<Entry>>,
    /// What has been passed over since the held game.
    skipped: Vec<Warning>,
    has_other_text: bool,
    failure: Option<io::Error>,
}

impl<R: Read> TextFormats<R> {
    pub fn new(mut stream: TextStream<R>, format: Option<InputFormat>) -> io::Result<Self> {
        let is_page = match format {
            Some(format) => format == InputFormat::Dhtmlxq,
            None => is_page(&mut stream)?,
        };
        let (pgn, json) = Default::default();
        Ok(Self { stream, pgn, json, is_page, held: None, skipped: Vec::new(), has_other_text: false, failure: None })
    }

    pub fn encoding(&self) -> Encoding {
        self.stream.encoding()
    }

    pub fn next_entry(&mut self, options: &ReadOptions) -> io::Result<Option<Entry>> {
        while self.failure.is_none() {
            match self.next_game(options) {
                Ok(Some(game)) => {
                    let game = self.with_skipped(game);
                    if let Some(previous) = self.held.replace(game) {
                        return Ok(Some(*previous));
                    }
                }
                Ok(None) => break,
                Err(error) => self.failure = Some(error),
            }
        }
        match self.held.take() {
            Some(last) => Ok(Some(*self.with_skipped(last))),
            None => self.failure.take().map_or(Ok(None), Err),
        }
    }

    fn with_skipped(&mut self, mut game: Box<Entry>) -> Box<Entry> {
        game.has_other_text |= std::mem::take(&mut self.has_other_text);
        game.guessed_encoding = self.stream.guess();
        game.warnings.append(&mut self.skipped);
        if let Some(line) = self.stream.take_bad_line() {
            game.warnings.push(Warning::new(Some(line), Problem::Undecodable(self.stream.encoding())));
        }
        game
    }

    fn next_game(&mut self, options: &ReadOptions) -> io::Result<Option<Box<Entry>>> {
        const MOST_SKIPPED: usize = 100;
        loop {
            if self.is_page {
                self.has_other_text = true;
                self.stream.skip_until(next_game_in_page)?;
            }
            let (text, line) = (self.stream.text(), self.stream.line());
            if text.is_empty() && self.stream.is_complete() {
                return Ok(None);
            }
            let is_complete = self.stream.is_complete() || text.len() > limits::GAME_BYTES + LOOKAHEAD;
            let window = Window { text, line, is_complete };
            let start = text.trim_start_matches(pgn::is_space);
            let piece = if start.len() < LOOKAHEAD && !is_complete {
                None
            } else if dhtmlxq::is_start(start) {
                dhtmlxq::next_piece(window, self.is_page)
            } else if self.json.is_start(start) {
                self.json.next_piece(window)
            } else if cbf::is_start(start) {
                cbf::next_piece(window)
            } else {
                self.pgn.next_piece(window, options, self.stream.guess())
            };
            let Some(Piece { length, content }) = piece else {
                self.stream.extend()?;
                continue;
            };
            if matches!(content, Content::Skipped) && self.skipped.len() < MOST_SKIPPED {
                let indent = length.min(text.len() - start.len());
                let problem = Problem::skipped(&text[indent..length]);
                self.skipped.push(Warning::new(Some(line + count_lines(&text[..indent])), problem));
            }
            self.has_other_text |= matches!(content, Content::OtherText);
            let is_cut_off = length == text.len() && !self.stream.is_complete() && length > limits::GAME_BYTES;
            self.stream.consume(length);
            if is_cut_off {
                self.stream.skip_until(next_game_in_page)?;
            }
            if let Content::Game(game) = content {
                return Ok(Some(game));
            }
        }
    }
}

impl Problem {
    pub(crate) fn skipped(text: &str) -> Self {
        Self::SkippedText(text.trim().chars().take(LOOKAHEAD).collect())
    }
}

fn next_game_in_page(text: &str) -> Option<usize> {
    let mut brackets = memchr::memchr_iter(b'[', text.as_bytes());
    brackets.find(|&at| dhtmlxq::is_start(&text[at..]) || pgn::is_tag_pair(&text[at..]))
}

/// Whether HTML and then DhtmlXQ come before any PGN tag. In a web page it may stand far from the top.
fn is_page<R: Read>(stream: &mut TextStream<R>) -> io::Result<bool> {
    const SEARCHED_BYTES: usize = 2 << 20;
    loop {
        stream.extend()?;
        let text = stream.text();
        let field = dhtmlxq::first_field(text);
        let before = &text[..field.unwrap_or(text.len())];
        if pgn::has_tag_line(before) || json::is_document(before) || cbf::is_start(before.trim_start()) {
            return Ok(false);
        } else if field.is_some() || stream.is_complete() || text.len() >= SEARCHED_BYTES {
            return Ok(field.is_some() && html::has_tags(before));
        }
    }
}
