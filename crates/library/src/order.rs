//! Puts the games that a search has found in order.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::catalogue::{Field, places};
use crate::filter::{Shelf, Sieve};
use crate::natural::with_digits;

/// What a list is sorted by, from the least to the greatest. Games that lack it come last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    #[default]
    Added,
    /// The order within collections.
    Place,
    Title,
    White,
    Black,
    Event,
    Opening,
    Date,
    Result,
    Moves,
}

riverrook_rules::names!(Sort, "column": Added = "added", Place = "place", Title = "title", White = "white",
    Black = "black", Event = "event", Opening = "opening", Date = "date", Result = "result", Moves = "moves");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub sort: Sort,
    pub reverse: bool,
}

impl Order {
    pub const LATEST_FIRST: Self = Self { sort: Sort::Added, reverse: true };

    pub(crate) fn compare(self, one: &Ranked, other: &Ranked) -> Ordering {
        let by_text = match self.sort {
            // Problem 2 comes before problem 10.
            Sort::Title | Sort::Event if one.text != other.text => natord::compare(one.text, other.text),
            _ => one.text.cmp(other.text),
        };
        let rising = by_text.then(one.number.cmp(&other.number)).then(one.id.cmp(&other.id));
        one.text.is_empty().cmp(&other.text.is_empty()).then(if self.reverse { rising.reverse() } else { rising })
    }

    /// The ids of the first `count` games.
    pub(crate) fn first(self, mut games: Vec<Ranked>, count: usize) -> Vec<i64> {
        if count < games.len() {
            games.select_nth_unstable_by(count, |one, other| self.compare(one, other));
            games.truncate(count);
        }
        games.sort_unstable_by(|one, other| self.compare(one, other));
        games.iter().map(|game| game.id).collect()
    }

    /// Gives `then` the games that match, with what they are sorted by.
    pub(crate) fn rank<T>(self, sieve: &Sieve, then: impl FnOnce(Vec<Ranked>) -> T) -> Result<T> {
        let shelves = sieve.shelves()?;
        let read = |shelf: &Shelf| self.field().map_or(Ok(String::new()), |it| sieve.catalogue.read(shelf.block, it));
        let mut texts: Vec<String> = shelves.iter().map(read).collect::<Result<_>>()?;
        if matches!(self.sort, Sort::Title | Sort::Event) {
            texts.iter_mut().for_each(|text| *text = with_digits(text));
        }
        let mut games = Vec::with_capacity(shelves.iter().map(|shelf| shelf.slots().count()).sum());
        for (shelf, text) in shelves.iter().zip(&texts) {
            let lines = Vec::from_iter(text.split('\n'));
            games.extend(shelf.slots().map(|slot| {
                let (id, line) = (shelf.block.id(slot), lines.get(slot).copied().unwrap_or_default());
                match self.sort {
                    Sort::Result => Ranked { id, number: shelf.states[slot].result() as i64, text: "" },
                    Sort::Place => Ranked { id, number: first_place(sieve, line), text: "" },
                    _ => Ranked { id, number: 0, text: line },
                }
            }));
        }
        Ok(then(games))
    }

    const fn field(self) -> Option<Field> {
        Some(match self.sort {
            Sort::Added | Sort::Result => return None,
            Sort::Place => Field::Places,
            Sort::Title => Field::Title,
            Sort::White => Field::White,
            Sort::Black => Field::Black,
            Sort::Event => Field::Event,
            Sort::Opening => Field::Opening,
            Sort::Date => Field::Date,
            Sort::Moves => Field::Plies,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked<'a> {
    pub id: i64,
    number: i64,
    text: &'a str,
}

fn first_place(sieve: &Sieve, line: &str) -> i64 {
    let is_searched = |collection| sieve.collections.as_ref().is_none_or(|searched| searched.contains(&collection));
    places(line).filter(|&(collection, _)| is_searched(collection)).map(|(_, place)| place).min().unwrap_or(i64::MAX)
}
