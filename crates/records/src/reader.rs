//! The one way in: tells the format from the content and streams its games.

use std::io::{self, Read};
use std::str::FromStr;

use riverrook_rules::notation::Language;
use riverrook_rules::{GameKind, Notation};

use crate::ccbridge::{self, cbl, cbr};
use crate::stream::TextStream;
use crate::text_formats::TextFormats;
use crate::{AnyRecord, Encoding, Limit, Warning, limits, xqf};

/// Overrides for what is otherwise detected.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub format: Option<InputFormat>,
    pub encoding: Option<Encoding>,
    pub game: Option<GameKind>,
    /// Decides between WXF and Vietnamese; the other notations cannot be mistaken.
    pub notation: Option<Notation>,
    /// Whose piece letters the chess moves have.
    pub language: Option<Language>,
    /// Whether xiangqi squares count ranks 1 to 10.
    pub ranks_from_one: Option<bool>,
    pub chess960: bool,
    /// The start position of the games in PGN or plain text that do not give one.
    pub fen: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// PGN, a bare move list, WXF text, FEN, EPD, CBF or JSON, or any mixture of these.
    Text,
    Xqf,
    Dhtmlxq,
    /// CBR or CBL.
    Ccbridge,
}

impl FromStr for InputFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "pgn" | "text" | "wxf" | "fen" | "epd" | "cbf" | "json" => Ok(Self::Text),
            "xqf" => Ok(Self::Xqf),
            "cbr" | "cbl" => Ok(Self::Ccbridge),
            "dhtmlxq" | "ubb" => Ok(Self::Dhtmlxq),
            _ => {
                Err(format!("unknown format {name:?}: choose pgn, wxf, fen, epd, cbf, cbr, cbl, json, xqf or dhtmlxq"))
            }
        }
    }
}

/// One game of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// `None` if nothing of the game could be kept; a warning then says why.
    pub record: Option<AnyRecord>,
    pub warnings: Vec<Warning>,
    /// Whether the file has text here that is no part of any game, and that no record keeps: a web page, prose
    /// between tagged games, or one of PGN's `%` lines. That is no fault, but writing over the file would lose it.
    pub has_other_text: bool,
    /// The encoding of the text so far, if that is only a guess. UTF-8 is none, as other text is hardly ever valid in it.
    pub guessed_encoding: Option<Encoding>,
    /// Where a CCBridge library files the game: the names of its categories, from the top down.
    pub category: Vec<String>,
    /// Whether the game is PGN with tags of its own. Any other has tags that the reader made.
    #[doc(hidden)]
    pub has_tag_pairs: bool,
}

/// What ends the reading of a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is {0}")]
    Unsupported(&'static str),
    /// With the reason why the first game was refused, if there was one, and the encoding of a text.
    #[error("{}", no_games(.0.as_deref(), *.1))]
    NoGames(Option<Box<Warning>>, Option<Encoding>),
}

fn no_games(reason: Option<&Warning>, encoding: Option<Encoding>) -> String {
    let read_as = encoding.map(|encoding| format!(" (the text was read as {encoding})")).unwrap_or_default();
    match reason {
        Some(warning) => format!("no game could be read: {warning}{read_as}"),
        None => format!(
            "no game was found{read_as}; expected PGN, a list of moves, WXF text, XQF, DhtmlXQ, CBR, CBL, CBF, JSON, \
             FEN or EPD"
        ),
    }
}

/// Streams the games of a file of any size. It buffers its input itself.
///
/// An error is the last item. If the file held no readable game, that is [`ReadError::NoGames`].
#[derive(derive_more::Debug)]
#[debug("Reader({options:?})")]
pub struct Reader<R> {
    source: Source<R>,
    options: ReadOptions,
    games: usize,
    has_records: bool,
    first_refusal: Option<Box<Warning>>,
}

enum Source<R> {
    Unopened(R),
    Text(Box<TextFormats<R>>),
    Library(Box<cbl::Library<R>>),
    /// A format of one game a file.
    Single(Option<Box<Entry>>),
    Finished,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self { source: Source::Unopened(input), options, games: 0, has_records: false, first_refusal: None }
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        self.source = match std::mem::replace(&mut self.source, Source::Finished) {
            Source::Unopened(input) => open(input, &self.options)?,
            source => source,
        };
        let (entry, encoding) = match &mut self.source {
            Source::Text(games) => (games.next_entry(&self.options)?, Some(games.encoding())),
            Source::Library(games) => (games.next_entry()?, None),
            Source::Single(entry) => (entry.take().map(|entry| *entry), None),
            Source::Unopened(_) | Source::Finished => return Ok(None),
        };
        let Some(mut entry) = entry else {
            if self.has_records {
                return Ok(None);
            }
            return Err(ReadError::NoGames(self.first_refusal.take(), encoding));
        };
        self.games += 1;
        entry.warnings.iter_mut().for_each(|warning| warning.game = self.games);
        self.has_records |= entry.record.is_some();
        if !self.has_records && self.first_refusal.is_none() {
            let refusal = entry.warnings.iter().rfind(|warning| !warning.problem.spares_the_moves());
            self.first_refusal = refusal.cloned().map(Box::new);
        }
        Ok(Some(entry))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_entry().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.source = Source::Finished;
        }
        next
    }
}

fn open<R: Read>(mut input: R, options: &ReadOptions) -> Result<Source<R>, ReadError> {
    const HEAD_BYTES: u64 = 1024;
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let is = |format, looks_so| options.format.map_or(looks_so, |chosen| chosen == format);
    if let Some(what) = ccbridge::old_format(&head) {
        return Err(ReadError::Unsupported(what));
    } else if head.starts_with(cbl::MAGIC) && is(InputFormat::Ccbridge, true) {
        return Ok(Source::Library(Box::new(cbl::Library::open(head, input)?)));
    }
    let is_xqf = is(InputFormat::Xqf, xqf::is_xqf(&head));
    if is_xqf || is(InputFormat::Ccbridge, head.starts_with(cbr::MAGIC)) {
        input.take((limits::GAME_BYTES + 1 - head.len()) as u64).read_to_end(&mut head)?;
        let entry = match head.len() {
            length if length > limits::GAME_BYTES => Entry::refused(None, Limit::GameBytes),
            _ if is_xqf => xqf::read(&head, options),
            length => cbr::read(&head, length),
        };
        return Ok(Source::Single(Some(Box::new(entry))));
    }
    if let Some(what) = unsupported(&head, options).filter(|_| options.format.is_none()) {
        return Err(ReadError::Unsupported(what));
    }
    let stream = TextStream::new(head, input, options.encoding);
    Ok(Source::Text(Box::new(TextFormats::new(stream, options.format)?)))
}

/// Names the files that people are likely to try and that hold no text.
fn unsupported(head: &[u8], options: &ReadOptions) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"PK\x03\x04", "a zip archive or an office document; unpack it, or save it as plain text"),
        (b"\x1F\x8B", "a gzip archive; unpack it first"),
        (b"\x28\xB5\x2F\xFD", "a zstd archive; unpack it first"),
        (b"BZh9", "a bzip2 archive; unpack it first"),
        (b"7z\xBC\xAF", "a 7z archive; unpack it first"),
        (b"Rar!", "a RAR archive; unpack it first"),
        (b"%PDF-", "a PDF document; copy the moves out of it"),
        (b"{\\rtf", "a rich text document; save it as plain text"),
        (b"\xFF\xFE\0\0", "UTF-32 text, which is not supported; save it as UTF-8"),
    ];
    let named = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)).map(|&(_, what)| what);
    // Text may be padded with zero bytes, but has none in its midst.
    let is_binary = head.windows(2).filter(|pair| pair[0] == 0 && pair[1] != 0).count() > 1;
    let is_declared_text = options.encoding.is_some() || Encoding::of_mark(head).is_some();
    let unknown =
        "a binary file of an unknown format, or UTF-16 without a byte order mark; for that, name the encoding";
    named.or((is_binary && !is_declared_text).then_some(unknown))
}

/// All that a file holds.
#[derive(Clone, Debug, Default)]
pub struct Games {
    /// At least one.
    pub records: Vec<AnyRecord>,
    pub warnings: Vec<Warning>,
}

/// Reads a whole input into memory, as suits a paste or a small file.
pub fn read_all(input: impl Read, options: ReadOptions) -> Result<Games, ReadError> {
    let mut games = Games::default();
    for entry in Reader::new(input, options) {
        let Entry { record, warnings, .. } = entry?;
        games.records.extend(record);
        games.warnings.extend(warnings);
    }
    Ok(games)
}
