//! The one way out: streams records into a file of one format.

use std::io::{self, Write};
use std::path::Path;

use riverrook_rules::Notation;
use serde::Deserialize;

use crate::{AnyRecord, Encoding, GameJson, Loss, dhtmlxq, pgn, with_record, xqf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "RecordFormat"), schema(as = RecordFormat))]
pub enum Format {
    Pgn,
    Xqf,
    Dhtmlxq,
    /// No request names it, since the server has JSON of its own.
    #[serde(skip)]
    Json,
}

riverrook_rules::names!(Format, "format": Pgn = "pgn", Xqf = "xqf", Dhtmlxq = "dhtmlxq", Json = "json");

impl Format {
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Dhtmlxq => "ubb",
            Self::Pgn | Self::Xqf | Self::Json => self.name(),
        }
    }

    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let is_named =
            |format: &Self| [format.extension(), format.name()].iter().any(|own| extension.eq_ignore_ascii_case(own));
        Self::ALL.into_iter().find(is_named)
    }
}

/// Writes each game with one call to its output, which is best buffered when games are many.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    notation: Option<Notation>,
    encoding: Option<Encoding>,
    written: usize,
    text: String,
}

impl<W: Write> Writer<W> {
    /// A game that `notation` does not suit is written in its usual one.
    pub fn new(output: W, format: Format, notation: Option<Notation>) -> Self {
        Self { output, format, notation, encoding: None, written: 0, text: String::new() }
    }

    /// Writes PGN or DhtmlXQ in a legacy encoding instead of UTF-8. Many xiangqi programs read only GBK or Big5.
    pub fn with_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// The number of games in the output so far.
    pub fn written(&self) -> usize {
        self.written
    }

    /// Returns what the format could not hold, which may be the whole game.
    pub fn write(&mut self, record: &AnyRecord) -> io::Result<Vec<Loss>> {
        let notation = self.notation.unwrap_or(Notation::default_for(record.kind()));
        self.text.clear();
        let losses = match (self.format, record) {
            (Format::Pgn, _) => {
                let notation = match self.encoding.filter(|_| notation.suits(record.kind())) {
                    Some(encoding) => encoding.fit(notation).ok_or_else(|| {
                        io::Error::other(format!("{encoding} cannot hold {notation} moves; choose utf-8, gbk or big5"))
                    })?,
                    None => notation,
                };
                let losses = with_record!(record, record => pgn::write(record, notation, &mut self.text));
                self.flush_text(losses)?
            }
            (Format::Json, _) => {
                let mut json = Vec::from(if self.written == 0 { "{\"games\":[\n" } else { ",\n" });
                serde_json::to_writer(&mut json, &with_record!(record, record => GameJson::new(record, notation)))?;
                self.output.write_all(&json)?;
                Vec::new()
            }
            (Format::Xqf | Format::Dhtmlxq, AnyRecord::Chess(_)) => return Ok(vec![Loss::ChessGame]),
            (Format::Xqf, _) if self.written > 0 => return Ok(vec![Loss::FurtherGame]),
            (Format::Xqf, AnyRecord::Xiangqi(record)) => {
                let (file, losses) = xqf::write(record);
                self.output.write_all(&file)?;
                losses
            }
            (Format::Dhtmlxq, AnyRecord::Xiangqi(record)) => {
                let losses = dhtmlxq::write(record, &mut self.text);
                self.flush_text(losses)?
            }
        };
        self.written += 1;
        Ok(losses)
    }

    fn flush_text(&mut self, mut losses: Vec<Loss>) -> io::Result<Vec<Loss>> {
        let (bytes, has_gaps) = self.encoding.unwrap_or(Encoding::UTF_8).encode(&self.text);
        losses.extend(has_gaps.then_some(Loss::Encoding));
        self.output.write_all(&bytes)?;
        Ok(losses)
    }

    /// Completes the file and flushes it.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Json {
            self.output.write_all(if self.written == 0 { b"{\"games\":[]}\n" } else { b"\n]}\n" })?;
        }
        self.output.flush()?;
        Ok(self.output)
    }
}
