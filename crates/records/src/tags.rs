//! What a record says about its game: names, dates, and the result.

use std::fmt;
use std::str::FromStr;

use riverrook_rules::{Color, Outcome};
use serde::{Serialize, Serializer};

/// Tag pairs under their PGN names, in the order in which they were set.
#[derive(Clone, Default)]
pub struct Tags {
    /// Every name followed by its value. One allocation for all is much of the speed of reading a database.
    text: String,
    /// Where each name starts, where its value starts, and where that ends.
    bounds: Vec<[usize; 3]>,
}

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.position(name).map(|index| self.pair(self.bounds[index]).1)
    }

    /// The value, unless it is empty or one of PGN's signs for an unknown one, such as `?` and `????.??.??`.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| is_known(value))
    }

    /// The name of a side's player. Xiangqi files have `Red` or `White`.
    pub fn player(&self, color: Color) -> Option<&str> {
        color.pick(["White", "Red"].as_slice(), &["Black"]).iter().find_map(|name| self.known(name))
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.insert(name, &value.into());
    }

    pub(crate) fn with_capacity(tags: usize, bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), bounds: Vec::with_capacity(tags) }
    }

    /// Returns the value that was replaced, if that said something else.
    pub(crate) fn insert(&mut self, name: &str, value: &str) -> Option<&str> {
        let start = self.text.len();
        let bounds = [start, start + name.len(), start + name.len() + value.len()];
        self.text.extend([name, value]);
        let Some(index) = self.position(name) else {
            self.bounds.push(bounds);
            return None;
        };
        let old = std::mem::replace(&mut self.bounds[index], bounds);
        Some(self.pair(old).1).filter(|&old| old != value && is_known(old))
    }

    pub fn remove(&mut self, name: &str) {
        if let Some(index) = self.position(name) {
            self.bounds.remove(index);
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.bounds.iter().position(|&[start, end, _]| self.text.as_bytes()[start..end] == *name.as_bytes())
    }

    fn pair(&self, [name, value, end]: [usize; 3]) -> (&str, &str) {
        (&self.text[name..value], &self.text[value..end])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.bounds.iter().map(|&bounds| self.pair(bounds))
    }

    /// The tags that say something that the rest of a record does not.
    pub(crate) fn informative(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().filter(|&(name, value)| is_known(value) && !is_derived(name))
    }
}

fn is_known(value: &str) -> bool {
    value.chars().any(|c| !matches!(c, '?' | '.' | '-' | ' '))
}

/// Whether writers make this tag from the record itself, whatever its tags say.
pub(crate) fn is_derived(name: &str) -> bool {
    matches!(name, "Result" | "FEN" | "SetUp" | "Game" | "Format" | "Variant")
}

impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Tags {}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    WhiteWins,
    BlackWins,
    Draw,
    /// Still in play, abandoned, or not known.
    #[default]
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
            "红胜" | "紅勝" | "红先胜" | "紅先勝" | "黑负" | "黑負" => Some(Self::WhiteWins),
            "0-1" | "0–1" | "0—1" | "0:1" | "０－１" => Some(Self::BlackWins),
            "黑胜" | "黑勝" | "红先负" | "紅先負" | "红负" | "紅負" => Some(Self::BlackWins),
            "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½:½" | "0.5-0.5" => Some(Self::Draw),
            "１／２－１／２" | "和棋" | "和局" | "红先和" | "紅先和" => Some(Self::Draw),
            "*" | "＊" => Some(Self::Unfinished),
            _ => None,
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        Self::won_by(outcome.winner)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for GameResult {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_word(text).ok_or_else(|| format!("{text:?} is not a result: write 1-0, 0-1, 1/2-1/2 or *"))
    }
}

impl Serialize for GameResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
