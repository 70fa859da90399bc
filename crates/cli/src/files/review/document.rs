//! Writes reviews one after another into a document of one format.

use std::io::{self, Write};
use std::path::Path;

use riverrook_coach::{Html, Language, Review, text};
use riverrook_files::Kind;
use riverrook_rules::Notation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Pgn,
    Html,
    Json,
}

impl Format {
    pub fn kind(self) -> Kind {
        match self {
            Self::Text => Kind::ReviewText,
            Self::Pgn => Kind::Pgn,
            Self::Html => Kind::ReviewHtml,
            Self::Json => Kind::ReviewJson,
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "txt" => Some(Self::Text),
            "pgn" => Some(Self::Pgn),
            "html" | "htm" => Some(Self::Html),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

pub struct Document<W> {
    output: W,
    format: Format,
    language: Language,
    notation: Option<Notation>,
    games: usize,
}

impl<W: Write> Document<W> {
    pub fn new(output: W, format: Format, language: Language, notation: Option<Notation>) -> Self {
        Self { output, format, language, notation, games: 0 }
    }

    pub fn write(&mut self, review: &Review) -> io::Result<()> {
        let Self { language, notation, .. } = *self;
        let (html, report) = (Html { language, notation }, || review.report(language, notation));
        self.games += 1;
        let lead = match (self.format, self.games) {
            (Format::Html, 1) => &html.start(),
            (Format::Json, 1) => "{\"games\":[\n",
            (Format::Json, _) => ",\n",
            (Format::Text, 2..) => "\n\n",
            _ => "",
        };
        let body = match self.format {
            Format::Text => text(&report(), language),
            Format::Pgn => review.annotated(language, notation).to_pgn(notation),
            Format::Html => html.game(review, self.games),
            Format::Json => serde_json::to_string(&report())?,
        };
        self.send(&[lead, &body].concat())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.send(match self.format {
            Format::Html => Html::END,
            Format::Json => "\n]}\n",
            Format::Text | Format::Pgn => "",
        })
    }

    fn send(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }
}
