//! What a record says about its game: names, dates and the like.

use std::fmt;

use riverrook_rules::Color;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Limit, limits};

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
    #[doc(hidden)]
    pub fn informative(&self) -> impl Iterator<Item = (&str, &str)> {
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

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder)
    }
}

struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = Tags;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tags as names with texts")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tags, A::Error> {
        let mut tags = Tags::default();
        while let Some((name, value)) = map.next_entry::<String, String>()? {
            if tags.iter().len() >= limits::TAGS {
                return Err(A::Error::custom(Limit::Tags));
            }
            tags.set(&name, value);
        }
        Ok(tags)
    }
}
