//! Reviews as documents: text, annotated PGN, a web page or JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use riverrook_coach::{Html, Review, text};
use riverrook_files::{Kind, Output};
use serde::Deserialize;

use super::Voice;
use crate::records::{Inputs, inputs};

/// A request can name only the two that are downloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReviewFormat {
    #[serde(skip)]
    Text,
    Pgn,
    Html,
    #[serde(skip)]
    Json,
}

impl ReviewFormat {
    /// The format of this name or file extension.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "text" | "txt" => Some(Self::Text),
            "pgn" => Some(Self::Pgn),
            "html" | "htm" => Some(Self::Html),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    fn kind(self) -> Kind {
        match self {
            Self::Text => Kind::ReviewText,
            Self::Pgn => Kind::Pgn,
            Self::Html => Kind::ReviewHtml,
            Self::Json => Kind::ReviewJson,
        }
    }

    /// A document's game of this `number`, from 1, with what stands before it.
    fn part(self, review: &Review, number: usize, voice: Voice) -> String {
        let (language, notation) = (voice.language(), voice.notation);
        let html = Html { language, notation };
        let lead = match (self, number) {
            (Self::Html, 1) => &html.start(),
            (Self::Json, 1) => "{\"games\":[\n",
            (Self::Json, _) => ",\n",
            (Self::Text, 2..) => "\n\n",
            _ => "",
        };
        let body = match self {
            Self::Text => text(&review.report(language, notation), language),
            Self::Pgn => review.annotated(language, notation).to_pgn(notation),
            Self::Html => html.game(review, number),
            Self::Json => serde_json::to_string(&review.report(language, notation)).expect("a report is plain data"),
        };
        [lead, &body].concat()
    }

    fn end(self) -> &'static str {
        match self {
            Self::Html => Html::END,
            Self::Json => "\n]}\n",
            Self::Text | Self::Pgn => "",
        }
    }
}

/// The whole document of one review.
pub fn document(review: &Review, format: ReviewFormat, voice: Voice) -> String {
    format.part(review, 1, voice) + format.end()
}

/// Where reviews go as they are finished: to a stream, to a file, or to both.
#[derive(Debug)]
pub struct Outputs<W> {
    voice: Voice,
    stream: Option<(ReviewFormat, W)>,
    file: Option<(ReviewFormat, Output)>,
    games: usize,
}

impl<W: Write> Outputs<W> {
    pub fn new(voice: Voice, stream: Option<(ReviewFormat, W)>) -> Self {
        Self { voice, stream, file: None, games: 0 }
    }

    /// Adds a file, which must not be one of the `inputs`. The default format is the one that its extension shows.
    pub fn add_file(&mut self, path: &Path, format: Option<ReviewFormat>, inputs: &Inputs) -> anyhow::Result<()> {
        let name = path.display();
        let is_input = inputs.paths.iter().any(|input| inputs::is_replaced_by(input, path));
        ensure!(!is_input, "{name} is also the input, and a review replaces its notes: name another output");
        let format = format.or_else(|| ReviewFormat::named(path.extension()?.to_str()?));
        let format =
            format.with_context(|| format!("{name} does not end in .pgn, .html, .json or .txt: choose with --to"))?;
        self.file = Some((format, Output::create(path, format.kind())?));
        Ok(())
    }

    /// The number of games that were written.
    pub fn games(&self) -> usize {
        self.games
    }

    pub fn write(&mut self, review: &Review) -> anyhow::Result<()> {
        self.games += 1;
        let (number, voice) = (self.games, self.voice);
        self.send(|format| format.part(review, number, voice))
    }

    /// Closes the documents. Unless it `is_complete` the file is kept under another name, which is returned.
    pub fn finish(mut self, is_complete: bool) -> anyhow::Result<Option<PathBuf>> {
        if self.games == 0 {
            return Ok(None);
        }
        self.send(|format| format.end().into())?;
        let Some((_, file)) = self.file else { return Ok(None) };
        Ok(file.finish(is_complete)?)
    }

    fn send(&mut self, text: impl Fn(ReviewFormat) -> String) -> anyhow::Result<()> {
        let send = |format, output: &mut dyn Write| -> io::Result<()> {
            output.write_all(text(format).as_bytes())?;
            output.flush()
        };
        if let Some((format, stream)) = &mut self.stream {
            send(*format, stream).context("cannot write the output")?;
        }
        if let Some((format, file)) = &mut self.file {
            send(*format, file).context("cannot write the output")?;
        }
        Ok(())
    }
}
