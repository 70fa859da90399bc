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
    First { moves: Vec<u16>, positions: Vec<SavedPosition>, puzzles: bool },
}

#[derive(Serialize, Deserialize)]
struct SavedPosition {
    best: SavedFinding,
    close: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    second: Option<SavedFinding>,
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
        let positions = self.survey.searched.iter().map(|Searched { best, is_close, second }| SavedPosition {
            best: best.into(),
            close: *is_close,
            second: second.as_ref().map(Into::into),
        });
        serde_json::to_string(&Saved::First {
            moves,
            positions: positions.collect(),
            puzzles: self.survey.seeks_puzzles,
        })
        .expect("a review is plain data")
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

fn fitting<G: Game>(Saved::First { moves, positions, puzzles }: Saved, game: &History<G>) -> Survey {
    let shared_plies = bits(game.moves()).iter().zip(&moves).take_while(|(played, saved)| played == saved).count();
    let searched = positions.iter().zip(&game.positions()[..=shared_plies]).map_while(|(saved, position)| {
        let second = saved.second.as_ref().and_then(|second| second.read(position));
        Some(Searched { best: saved.best.read(position)?, is_close: saved.close, second })
    });
    Survey { first: 0, searched: searched.collect(), seeks_puzzles: puzzles }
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
