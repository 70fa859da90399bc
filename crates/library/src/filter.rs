//! Picks out the games that meet the conditions of a search.

use std::collections::BTreeSet;

use riverrook_records::GameResult;
use riverrook_rules::{Color, GameKind};

use crate::catalogue::{BLOCK_GAMES, Block, Catalogue, Field, State, places};
use crate::fold::words;
use crate::tree::Tree;
use crate::{Date, Result, positions};

/// A game must meet every condition that is given.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub game: Option<GameKind>,
    /// Words that are all in the players' names, whatever their order, case and accents.
    pub player: Option<String>,
    /// The words of `player` are all in this side's name.
    pub side: Option<Color>,
    pub result: Option<GameResult>,
    /// Words that are all in the opening's names and code.
    pub opening: Option<String>,
    /// Words that are all in the title, the event, the file's name or the names of the game's collections.
    pub text: Option<String>,
    /// The same, but a word may also be in a player's name.
    pub words: Option<String>,
    /// If there are any, the game is in one of these collections, or in one inside them.
    pub collections: Vec<i64>,
    /// A game dated only by its year or month counts if any day of that would.
    pub from: Option<Date>,
    pub to: Option<Date>,
    /// If there are any, a position with one of these [keys](riverrook_rules::Game::key) is on the main line.
    pub positions: Vec<u64>,
}

/// The games of a block that are still wanted.
pub(crate) struct Shelf {
    pub block: Block,
    pub states: Vec<State>,
}

impl Shelf {
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..BLOCK_GAMES).filter(|&slot| self.states[slot].is_present())
    }

    fn is_empty(&self) -> bool {
        self.slots().next().is_none()
    }

    fn keep(&mut self, found: &Found) {
        for (state, &is_found) in self.states.iter_mut().zip(found) {
            *state = if is_found { *state } else { State::ABSENT };
        }
    }
}

type Found = [bool; BLOCK_GAMES];

/// A filter that is ready to be applied.
pub(crate) struct Sieve<'a> {
    pub catalogue: Catalogue<'a>,
    filter: &'a Filter,
    word_groups: Vec<WordGroup>,
    /// The filter's collections and all inside them.
    pub collections: Option<BTreeSet<i64>>,
}

/// Words that must each be in one of some fields.
struct WordGroup {
    fields: &'static [Field],
    /// Each with the collections whose games count as having it.
    words: Vec<(String, BTreeSet<i64>)>,
}

impl<'a> Sieve<'a> {
    pub fn new(catalogue: Catalogue<'a>, filter: &'a Filter) -> Result<Self> {
        let needs_tree = filter.text.is_some() || filter.words.is_some() || !filter.collections.is_empty();
        let tree = if needs_tree { Tree::read(catalogue.transaction, catalogue.owner)? } else { Tree::default() };
        filter.collections.iter().try_for_each(|&id| tree.check(id))?;
        let group = |fields, text: &Option<String>, tree: &Tree| {
            let words = words(text.as_deref()).into_iter().map(|word| (word.clone(), tree.named_with(&word)));
            WordGroup { fields, words: words.collect() }
        };
        let players: &[Field] = match filter.side {
            Some(Color::White) => &[Field::White],
            Some(Color::Black) => &[Field::Black],
            None => &[Field::White, Field::Black],
        };
        let mut word_groups = vec![
            group(players, &filter.player, &Tree::default()),
            group(&[Field::Opening], &filter.opening, &Tree::default()),
            group(&[Field::Title, Field::White, Field::Black, Field::Event, Field::File], &filter.words, &tree),
            group(&[Field::Title, Field::Event, Field::File], &filter.text, &tree),
        ];
        word_groups.retain(|group| !group.words.is_empty());
        let collections = (!filter.collections.is_empty()).then(|| tree.within(|id| filter.collections.contains(&id)));
        Ok(Self { catalogue, filter, word_groups, collections })
    }

    /// All that match, in the order of their ids.
    pub fn shelves(&self) -> Result<Vec<Shelf>> {
        let shelves = self.catalogue.blocks()?.into_iter().map(|block| self.sift(block));
        shelves.filter(|shelf| !shelf.as_ref().is_ok_and(Shelf::is_empty)).collect()
    }

    pub fn sift(&self, block: Block) -> Result<Shelf> {
        let Filter { game, result, from, to, positions: keys, .. } = self.filter;
        let mut shelf = Shelf { block, states: self.catalogue.states(block)? };
        if game.is_some() || result.is_some() {
            shelf.keep(&std::array::from_fn(|slot| {
                let state = shelf.states[slot];
                game.is_none_or(|game| game == state.game()) && result.is_none_or(|result| result == state.result())
            }));
        }
        if !keys.is_empty() {
            let mut found = [false; BLOCK_GAMES];
            for &key in keys {
                let postings = positions::read(self.catalogue.transaction, block.number, key)?;
                postings.into_iter().for_each(|(slot, _)| found[usize::from(slot)] = true);
            }
            shelf.keep(&found);
        }
        for group in &self.word_groups {
            self.keep_with_words(&mut shelf, group)?;
        }
        if let Some(collections) = &self.collections {
            self.keep_lines(&mut shelf, Field::Places, |line| is_in_any(line, collections))?;
        }
        if from.is_some() || to.is_some() {
            let [from, to] = [from, to].map(|date| date.map(|date| date.to_string()).unwrap_or_default());
            // Dates are compared only as far as both are known.
            let compare = |date: &str, bound: &str| {
                let known = date.len().min(bound.len());
                date.as_bytes()[..known].cmp(&bound.as_bytes()[..known])
            };
            let is_between =
                |date: &str| !date.is_empty() && compare(date, &from).is_ge() && compare(date, &to).is_le();
            self.keep_lines(&mut shelf, Field::Date, is_between)?;
        }
        Ok(shelf)
    }

    fn keep_lines(&self, shelf: &mut Shelf, field: Field, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
        if !shelf.is_empty() {
            let mut found = [false; BLOCK_GAMES];
            mark(&mut found, &self.catalogue.read(shelf.block, field)?, is_wanted);
            shelf.keep(&found);
        }
        Ok(())
    }

    fn keep_with_words(&self, shelf: &mut Shelf, WordGroup { fields, words }: &WordGroup) -> Result<()> {
        if shelf.is_empty() {
            return Ok(());
        }
        let texts: Vec<String> =
            fields.iter().map(|&it| self.catalogue.read(shelf.block, it)).collect::<Result<_>>()?;
        for (word, collections) in words {
            let mut found = [false; BLOCK_GAMES];
            texts.iter().for_each(|text| mark_word(&mut found, text, word));
            if !collections.is_empty() && shelf.slots().any(|slot| !found[slot]) {
                mark(&mut found, &self.catalogue.read(shelf.block, Field::Places)?, |line| {
                    is_in_any(line, collections)
                });
            }
            shelf.keep(&found);
        }
        Ok(())
    }
}

fn is_in_any(line: &str, collections: &BTreeSet<i64>) -> bool {
    places(line).any(|(collection, _)| collections.contains(&collection))
}

fn mark(found: &mut Found, lines: &str, is_wanted: impl Fn(&str) -> bool) {
    found.iter_mut().zip(lines.split('\n')).for_each(|(is_found, line)| *is_found = *is_found || is_wanted(line));
}

/// Searches the whole text, since most lines do not have the word and are then only counted.
fn mark_word(found: &mut Found, lines: &str, word: &str) {
    let (mut slot, mut counted) = (0, 0);
    for start in memchr::memmem::find_iter(lines.as_bytes(), word) {
        slot += memchr::memchr_iter(b'\n', &lines.as_bytes()[counted..start]).count();
        counted = start;
        found[slot.min(BLOCK_GAMES - 1)] = true;
    }
}
