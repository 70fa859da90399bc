//! What a file holds, told from its first bytes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use riverrook_rules::GameKind;

use crate::{Error, is_occupied};

/// Enough to get past a first game's tags.
const HEAD_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Kind {
    #[display("games in PGN")]
    Pgn,
    #[display("a game in XQF")]
    Xqf,
    #[display("games in DhtmlXQ")]
    Dhtmlxq,
    #[display("games in JSON")]
    GamesJson,
    #[display("a review in text")]
    ReviewText,
    #[display("a review in HTML")]
    ReviewHtml,
    #[display("a review in JSON")]
    ReviewJson,
    #[display("a report on a player")]
    ReportHtml,
    #[display("a tournament's page")]
    StandingsHtml,
    #[display("a tournament's table")]
    StandingsCsv,
    #[display("a tournament's standings in JSON")]
    StandingsJson,
    #[display("a picture")]
    Svg,
    #[display("the lab's table")]
    LabCsv,
    #[display("a network for {_0}")]
    Network(GameKind),
    #[display("training data")]
    TrainingData,
    #[display("a checkpoint")]
    Checkpoint,
    #[display("a learning loop's record")]
    Journal,
    #[display("a database")]
    Library,
    /// Nothing that Riverrook writes.
    #[display("something else")]
    Other,
}

impl Kind {
    /// Refuses a file that holds anything of another kind.
    pub(crate) fn require_of(self, path: &Path) -> Result<(), Error> {
        if !is_occupied(path) {
            return Ok(());
        }
        let mut head = Vec::new();
        File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).map_err(Error::io(path))?;
        let is_named_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        let found = Self::of_binary(&head).unwrap_or_else(|| Self::of_text(&head, is_named_pgn));
        if found == self { Ok(()) } else { Err(Error::OtherKind { path: path.into(), found, wanted: self }) }
    }

    fn of_binary(head: &[u8]) -> Option<Self> {
        match head {
            [b'R', b'R', b'N', b'N', _version, game, ..] => {
                GameKind::ALL.get(usize::from(*game)).copied().map(Self::Network)
            }
            [b'X', b'Q', version, ..] if *version < b' ' && head.contains(&0) => Some(Self::Xqf),
            _ if head.starts_with(b"RRTD") => Some(Self::TrainingData),
            _ if head.starts_with(b"RRCP") => Some(Self::Checkpoint),
            _ if head.starts_with(b"SQLite format 3\0") => Some(Self::Library),
            // Of all text, only UTF-16 has zero bytes, and it starts with a byte order mark.
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => None,
            _ => head.contains(&0).then_some(Self::Other),
        }
    }

    /// PGN need not start with a tag, so there the name decides.
    fn of_text(head: &[u8], is_named_pgn: bool) -> Self {
        let text = String::from_utf8_lossy(head);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let first_line = text.lines().next().unwrap_or_default();
        let ends_in_result = ["  1-0", "  0-1", "  1/2-1/2", "  *"].iter().any(|result| first_line.ends_with(result));
        if text.starts_with("[DhtmlXQ") {
            Self::Dhtmlxq
        } else if text.starts_with("{\"games\":[\n{\"game\":") {
            if text.contains(",\"start_chances\":") { Self::ReviewJson } else { Self::GamesJson }
        } else if text.starts_with('{') && text.contains("\"rounds\"") && text.contains("\"version\"") {
            Self::Journal
        } else if text.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 "#) {
            Self::Svg
        } else if text.starts_with("<!doctype html>")
            && text.contains(r#"<meta name="generator" content="Riverrook report">"#)
        {
            Self::ReportHtml
        } else if text.starts_with("<!doctype html>")
            && text.contains(r#"<meta name="generator" content="Riverrook tournament">"#)
        {
            Self::StandingsHtml
        } else if text.starts_with("rank,name,games,points,wins,draws,losses,elo,elo_error,") {
            Self::StandingsCsv
        } else if text.starts_with(r#"{"players":[{"name":"#) && text.contains(r#","entry":"#) {
            Self::StandingsJson
        } else if text.starts_with("<!doctype html>\n<html lang=") && text.contains("</title>\n<style>\n") {
            Self::ReviewHtml
        } else if text.starts_with("algorithm,eval,depth,") {
            Self::LabCsv
        } else if first_line.contains(" – ") && ends_in_result {
            Self::ReviewText
        } else if is_named_pgn
            || first_line.starts_with('[') && first_line.contains(" \"") && first_line.contains("\"]")
        {
            Self::Pgn
        } else {
            Self::Other
        }
    }
}
