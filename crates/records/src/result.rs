//! A game's result, and the ways in which files write it.

use std::str::FromStr;

use riverrook_rules::{Color, Outcome};
use serde::{Deserialize, Serialize};

use crate::Tags;

/// The tag for what a result's field says beyond the result, such as `(forfeit)`.
const DETAIL_TAG: &str = "ResultDetail";

/// What stands for a result only in a field of its own, in lower case. Among moves these could mean something else.
const PHRASES: [(GameResult, &str); 4] = [
    (GameResult::WhiteWins, "2-0|white wins|white won|red wins|red won|đỏ thắng|tiên thắng|trắng thắng|đen thua"),
    (GameResult::BlackWins, "0-2|black wins|black won|đen thắng|hậu thắng|đỏ thua|tiên thua|tiên bại|trắng thua"),
    (GameResult::Draw, "1-1|draw|drawn|remis|hòa|hoà|เสมอ|和"),
    (GameResult::Unfinished, "unknown|未知|未完"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[display("{}", self.as_str())]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub enum GameResult {
    #[serde(rename = "1-0")]
    WhiteWins,
    #[serde(rename = "0-1")]
    BlackWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    /// Still in play, abandoned, or not known.
    #[default]
    #[serde(rename = "*")]
    Unfinished,
}

impl GameResult {
    /// The result of a finished game; `None` is a draw.
    pub fn won_by(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |winner| winner.pick(Self::WhiteWins, Self::BlackWins))
    }

    pub const fn as_str(self) -> &'static str {
        ["1-0", "0-1", "1/2-1/2", "*"][self as usize]
    }

    /// The result that a word stands for, in PGN or as printed.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        match word {
            "1-0" | "1–0" | "1—0" | "1:0" | "１－０" => Some(Self::WhiteWins),
            "0-1" | "0–1" | "0—1" | "0:1" | "０－１" => Some(Self::BlackWins),
            "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½:½" | "0.5-0.5" => Some(Self::Draw),
            "１／２－１／２" | "和棋" | "和局" => Some(Self::Draw),
            "*" | "＊" => Some(Self::Unfinished),
            _ => Self::from_chinese(word),
        }
    }

    /// A side and what became of it: 红胜, 黑方胜, 先负, 紅先和. Red is taken to have moved first.
    fn from_chinese(word: &str) -> Option<Self> {
        let (at, fate) = word.char_indices().next_back()?;
        let side = match word[..at].trim_end_matches(['方', '手']) {
            "红" | "紅" | "先" | "红先" | "紅先" => Color::White,
            "黑" | "后" | "後" | "黑先" | "黑后" | "黑後" => Color::Black,
            _ => return None,
        };
        match fate {
            '胜' | '勝' => Some(Self::won_by(Some(side))),
            '负' | '負' => Some(Self::won_by(Some(!side))),
            '和' => Some(Self::Draw),
            _ => None,
        }
    }

    /// The score that `text` starts with, where spaces may surround the dash, and the text after it.
    pub(crate) fn from_spaced_score(text: &str) -> Option<(Self, &str)> {
        let scores = [
            ("1", "0", Self::WhiteWins),
            ("0", "1", Self::BlackWins),
            ("1/2", "1/2", Self::Draw),
            ("½", "½", Self::Draw),
            ("0.5", "0.5", Self::Draw),
        ];
        scores.into_iter().find_map(|(white, black, result)| {
            let after_dash = text.strip_prefix(white)?.trim_start_matches(' ').strip_prefix(['-', '–', '—', ':'])?;
            Some((result, after_dash.trim_start_matches(' ').strip_prefix(black)?))
        })
    }

    /// Corrects a result that was read from `words`, if those name a side by its turn and Black moved first.
    pub(crate) fn with_first_mover(self, first: Color, words: &str) -> Self {
        let is_by_turn = ["先", "后", "後", "tiên", "Tiên", "hậu", "Hậu"].iter().any(|side| words.starts_with(side));
        match self {
            Self::WhiteWins if is_by_turn => Self::won_by(Some(first)),
            Self::BlackWins if is_by_turn => Self::won_by(Some(!first)),
            _ => self,
        }
    }

    /// Reads the result's field of any format. Whatever else the field says is added to `tags`.
    pub(crate) fn from_field(value: &str, first: Color, tags: &mut Tags) -> Self {
        let value = value.trim();
        if let Some(result) = Self::from_word(value) {
            return result.with_first_mover(first, value);
        }
        let (words, remark) = value.split_at(value.find(['(', '（', ',', '，', ';']).unwrap_or(value.len()));
        let (first_word, rest) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
        let phrase = words.trim().to_lowercase();
        let in_phrase = PHRASES.iter().find(|(_, phrases)| phrases.split('|').any(|known| known == phrase));
        let (result, detail) = Self::from_spaced_score(value)
            .filter(|(_, rest)| !rest.starts_with(char::is_numeric))
            .or_else(|| Some((Self::from_word(words.trim()).or(in_phrase.map(|&(result, _)| result))?, remark)))
            .or_else(|| Some((Self::from_word(first_word)?, rest)))
            .unwrap_or((Self::Unfinished, value));
        let detail = detail.trim_matches(|c: char| c.is_whitespace() || "()（）,，;".contains(c));
        if detail.contains(|c| !matches!(c, '?' | '.' | '-')) {
            let earlier = tags.known(DETAIL_TAG).map(|earlier| format!("{earlier}; ")).unwrap_or_default();
            tags.set(DETAIL_TAG, earlier + detail);
        }
        result.with_first_mover(first, value)
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        Self::won_by(outcome.winner)
    }
}

impl FromStr for GameResult {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_word(text).ok_or_else(|| format!("{text:?} is not a result: write 1-0, 0-1, 1/2-1/2 or *"))
    }
}
