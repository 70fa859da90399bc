//! The one way in: tells the format from the content and streams its games.

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use riverrook_rules::notation::Language;
use riverrook_rules::{GameKind, Notation};

use crate::encoding::{TextStream, detect_utf16};
use crate::{AnyRecord, Encoding, Limit, Warning, dhtmlxq, limits, pgn, xqf};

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
    /// PGN, a bare move list, WXF text, FEN or EPD, or any mixture of these.
    Text,
    Xqf,
    Dhtmlxq,
}

impl FromStr for InputFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "pgn" | "text" | "wxf" | "fen" | "epd" => Ok(Self::Text),
            "xqf" => Ok(Self::Xqf),
            "dhtmlxq" | "ubb" => Ok(Self::Dhtmlxq),
            _ => Err(format!("unknown format {name:?}: choose pgn, wxf, fen, epd, xqf or dhtmlxq")),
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
}

/// What ends the reading of a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is {0}")]
    Unsupported(&'static str),
    /// With the reason why the first game was refused, if there was one.
    #[error("{}", no_games(.0.as_deref()))]
    NoGames(Option<Box<Warning>>),
}

fn no_games(reason: Option<&Warning>) -> String {
    match reason {
        Some(warning) => format!("no game could be read: {warning}"),
        None => "no game was found; expected PGN, a list of moves, WXF text, XQF, DhtmlXQ, FEN or EPD".into(),
    }
}

/// Streams the games of a file of any size. It buffers its input itself.
///
/// An error is the last item. If the file held no readable game, that is [`ReadError::NoGames`].
pub struct Reader<R> {
    source: Source<R>,
    options: ReadOptions,
    games: usize,
    has_records: bool,
    first_refusal: Option<Box<Warning>>,
}

enum Source<R> {
    Unopened(R),
    Text(Box<pgn::Games<R>>),
    Dhtmlxq(TextStream<R>),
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
        let entry = match &mut self.source {
            Source::Text(games) => games.next_entry(&self.options)?,
            Source::Dhtmlxq(stream) => dhtmlxq::next_entry(stream)?,
            Source::Single(entry) => entry.take().map(|entry| *entry),
            Source::Unopened(_) | Source::Finished => return Ok(None),
        };
        let Some(mut entry) = entry else {
            return if self.has_records { Ok(None) } else { Err(ReadError::NoGames(self.first_refusal.take())) };
        };
        self.games += 1;
        entry.warnings.iter_mut().for_each(|warning| warning.game = self.games);
        self.has_records |= entry.record.is_some();
        if !self.has_records && self.first_refusal.is_none() {
            self.first_refusal = entry.warnings.last().cloned().map(Box::new);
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

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).field("games", &self.games).finish_non_exhaustive()
    }
}

fn open<R: Read>(mut input: R, options: &ReadOptions) -> Result<Source<R>, ReadError> {
    const HEAD_BYTES: u64 = 1024;
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    if options.format.map_or(xqf::is_xqf(&head), |format| format == InputFormat::Xqf) {
        input.take((limits::GAME_BYTES + 1 - head.len()) as u64).read_to_end(&mut head)?;
        let is_too_large = head.len() > limits::GAME_BYTES;
        let entry = if is_too_large { Entry::refused(None, Limit::GameBytes) } else { xqf::read(&head, options) };
        return Ok(Source::Single(Some(Box::new(entry))));
    }
    if let Some(what) = unsupported(&head).filter(|_| options.format.is_none()) {
        return Err(ReadError::Unsupported(what));
    }
    let mut stream = TextStream::new(head, input, options.encoding);
    let is_dhtmlxq = match options.format {
        Some(format) => format == InputFormat::Dhtmlxq,
        None => starts_with_dhtmlxq(&mut stream)?,
    };
    Ok(if is_dhtmlxq { Source::Dhtmlxq(stream) } else { Source::Text(Box::new(pgn::Games::new(stream))) })
}

/// Names the files that people are likely to try and that hold no text.
fn unsupported(head: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 10] = [
        (b"CCBridge", "a CCBridge file (CBR or CBL), which is not supported; export it as XQF or PGN"),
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
    let is_binary = || head.windows(2).filter(|pair| pair[0] == 0 && pair[1] != 0).count() > 1;
    named.or_else(|| (is_binary() && detect_utf16(head).is_none()).then_some("a binary file of an unknown format"))
}

/// Whether DhtmlXQ comes before any PGN tag. In a web page it may stand far from the top.
fn starts_with_dhtmlxq<R: Read>(stream: &mut TextStream<R>) -> io::Result<bool> {
    const SEARCHED_BYTES: usize = 2 << 20;
    loop {
        stream.extend()?;
        let text = stream.text();
        let field = dhtmlxq::first_field(text);
        if pgn::has_tag_line(&text[..field.unwrap_or(text.len())]) {
            return Ok(false);
        } else if field.is_some() || stream.is_complete() || text.len() >= SEARCHED_BYTES {
            return Ok(field.is_some());
        }
    }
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
        let Entry { record, warnings } = entry?;
        games.records.extend(record);
        games.warnings.extend(warnings);
    }
    Ok(games)
}
