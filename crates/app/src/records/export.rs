//! Records as a file in memory.

use std::io::Write;

use riverrook_files::Kind;
use riverrook_records::{AnyRecord, Encoding, Format, Loss, Writer};
use riverrook_rules::Notation;
use serde::Deserialize;

use crate::api::{ErrorCode, Failure};

/// What a file of games in this format counts as, when it is to replace another.
pub fn kind_of(format: Format) -> Kind {
    match format {
        Format::Xqf => Kind::Xqf,
        Format::Dhtmlxq => Kind::Dhtmlxq,
        Format::Json => Kind::GamesJson,
        _ => Kind::Pgn,
    }
}

/// How records are written.
#[derive(Clone, Copy, Debug)]
pub struct WriteOptions {
    pub(super) format: Format,
    pub(super) notation: Option<Notation>,
    encoding: Option<Encoding>,
}

impl WriteOptions {
    pub fn new(format: Format, notation: Option<Notation>, encoding: Option<Encoding>) -> Result<Self, Failure> {
        if encoding.is_some() && !matches!(format, Format::Pgn | Format::Dhtmlxq) {
            let cause = format!("an encoding does not apply to {format}: only PGN and DhtmlXQ take one");
            return Err(Failure::bad_request(cause));
        }
        if encoding.is_some_and(|encoding| !encoding.is_writable()) {
            return Err(Failure::bad_request("UTF-16 can be read but not written"));
        }
        Ok(Self { format, notation, encoding })
    }

    pub(super) fn writer<W: Write>(self, output: W) -> Writer<W> {
        Writer::new(output, self.format, self.notation).with_encoding(self.encoding)
    }
}

/// A file that holds every game it is given: one that would be left out is refused.
#[derive(Debug)]
pub struct Export {
    options: WriteOptions,
    writer: Writer<Vec<u8>>,
}

impl Export {
    pub fn new(options: WriteOptions) -> Self {
        Self { options, writer: options.writer(Vec::new()) }
    }

    /// Gives what the format could not hold of the game.
    pub fn add(&mut self, record: &AnyRecord) -> Result<Vec<Loss>, Failure> {
        Notation::choose(self.options.notation, record.kind()).map_err(Failure::bad_request)?;
        let (number, format) = (self.writer.written() + 1, self.options.format);
        let losses = self.writer.write(record).map_err(|error| Failure::new(ErrorCode::BadRecord, error))?;
        let refusal = match losses[..] {
            [Loss::ChessGame] => format!("game {number} is chess, and {format} is a format for xiangqi only"),
            [Loss::FurtherGame] => "an XQF file holds only one game".into(),
            _ => return Ok(losses),
        };
        Err(Failure::new(ErrorCode::BadRecord, refusal))
    }

    pub fn finish(self) -> Result<Vec<u8>, Failure> {
        if self.writer.written() == 0 {
            return Err(Failure::new(ErrorCode::BadRecord, "there is no game to write"));
        }
        self.writer.finish().map_err(Failure::internal)
    }
}

/// A file for a browser to save.
#[derive(Debug)]
pub struct Download<C = Vec<u8>> {
    pub name: String,
    pub media_type: &'static str,
    pub content: C,
    /// What the format could not hold.
    pub losses: Vec<Loss>,
}

impl<C> Download<C> {
    pub fn of_games(stem: &str, format: Format, content: C) -> Self {
        let media_type = match format {
            Format::Pgn => "application/x-chess-pgn; charset=utf-8",
            Format::Dhtmlxq => "text/plain; charset=utf-8",
            _ => "application/octet-stream",
        };
        Self { name: format!("{stem}.{}", format.extension()), media_type, content, losses: Vec::new() }
    }
}

#[derive(Debug, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct FileQuery {
    /// The default is `pgn`. The others are for xiangqi.
    pub format: Option<Format>,
    pub notation: Option<Notation>,
}

impl FileQuery {
    /// One game as a file whose name is `stem` and the format's extension.
    pub fn file(&self, record: &AnyRecord, stem: &str) -> Result<Download, Failure> {
        let format = self.format.unwrap_or(Format::Pgn);
        let mut export = Export::new(WriteOptions::new(format, self.notation, None)?);
        let losses = export.add(record)?;
        Ok(Download { losses, ..Download::of_games(stem, format, export.finish()?) })
    }
}
