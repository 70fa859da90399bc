//! A review as the library stores it: the searches alone, so that it reads back in any language and notation.

use riverrook_engine::Score;
use riverrook_records::{AnyRecord, with_record};
use riverrook_rules::{Game, History, Move};
use serde::{Deserialize, Serialize};

use super::survey::Searched;
use super::{Review, Survey};
use crate::analyst::Finding;

/// Moves are [`Move::to_bits`]. A released version is never changed.
#[derive(Serialize, Deserialize)]
#[serde(tag = "version")]
enum Saved {
    #[serde(rename = "1")]
    First(Searches),
    /// Adds the captures of pieces that may have been thrown away.
    #[serde(rename = "2")]
    Second(Searches),
    /// Names the engine that made all the searches, which was not the coach's own.
    #[serde(rename = "3")]
    Third { engine: String, searches: Searches },
}

#[derive(Serialize, Deserialize)]
struct Searches {
    moves: Vec<u16>,
    positions: Vec<SavedPosition>,
}

#[derive(Serialize, Deserialize)]
struct SavedPosition {
    best: SavedFinding,
    close: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    second: Option<SavedFinding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capture: Option<SavedFinding>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedFinding {
    Cp(i32, Vec<u16>),
    Mate(i16, Vec<u16>),
}

impl Review {
    #[doc(hidden)]
    pub fn save(&self) -> String {
        let moves = with_record!(&self.record, record => bits(record.history().moves()));
        let positions = self.survey.searched.iter().map(|Searched { best, is_close, second, capture }| SavedPosition {
            best: best.into(),
            close: *is_close,
            second: second.as_ref().map(Into::into),
            capture: capture.as_ref().map(Into::into),
        });
        let searches = Searches { moves, positions: positions.collect() };
        let saved = match self.survey.engine.clone() {
            Some(engine) => Saved::Third { engine, searches },
            None if self.survey.skips_giveaways => Saved::First(searches),
            None => Saved::Second(searches),
        };
        serde_json::to_string(&saved).expect("a review is plain data")
    }

    /// Takes up a saved review as far as it fits the game, which may have gone on or been taken back since. The rest
    /// is for the engine to find again.
    #[doc(hidden)]
    pub fn resume(record: AnyRecord, saved: &str) -> Self {
        let survey =
            serde_json::from_str(saved).map(|saved| with_record!(&record, it => fitting(saved, &it.history())));
        Self { record, survey: survey.unwrap_or_default() }
    }
}

fn fitting<G: Game>(saved: Saved, game: &History<G>) -> Survey {
    let skips_giveaways = matches!(saved, Saved::First(_));
    let (engine, Searches { moves, positions }) = match saved {
        Saved::First(searches) | Saved::Second(searches) => (None, searches),
        Saved::Third { engine, searches } => (Some(engine), searches),
    };
    let shared_plies = bits(game.moves()).iter().zip(&moves).take_while(|(played, saved)| played == saved).count();
    let searched = positions.iter().zip(&game.positions()[..=shared_plies]).map_while(|(saved, position)| {
        let [second, capture] = [&saved.second, &saved.capture].map(|found| found.as_ref()?.read(position));
        Some(Searched { best: saved.best.read(position)?, is_close: saved.close, second, capture })
    });
    Survey { first: 0, searched: searched.collect(), skips_giveaways, engine }
}

fn bits(moves: &[Move]) -> Vec<u16> {
    moves.iter().map(|mv| mv.to_bits()).collect()
}

impl From<&Finding> for SavedFinding {
    fn from(finding: &Finding) -> Self {
        match finding.score {
            Score::Cp(cp) => Self::Cp(cp, bits(&finding.line)),
            Score::Mate(moves) => Self::Mate(moves as i16, bits(&finding.line)),
        }
    }
}

impl SavedFinding {
    fn read<G: Game>(&self, start: &G) -> Option<Finding> {
        let (score, line) = match self {
            Self::Cp(cp, line) => (Score::Cp(*cp.max(&-i32::MAX)), line),
            Self::Mate(moves, line) => (Score::Mate((*moves).into()), line),
        };
        let (line, mut position) = (Vec::from_iter(line.iter().copied().map(Move::from_bits)), start.clone());
        line.iter().all(|&mv| position.play(mv).is_ok()).then_some(Finding { score, line })
    }
}
