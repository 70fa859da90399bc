//! Adds, lists and removes decks.

use riverrook_rules::{Color, GameKind};
use rusqlite::{Row, Transaction, params};

use super::ExerciseKind;
use super::exercises::{add_exercise, drop_unused};
use crate::games::revision;
use crate::summary::parsed;
use crate::tree::Tree;
use crate::{Error, Library, Owner, Result};

/// Every look at the queue compares each deck with its games.
const MOST_OF_A_VISITOR: usize = 50;

/// Where a deck's exercises come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// With those inside it.
    Collection(i64),
    Game(i64),
    /// By a number that is opaque to the library.
    Ending(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck {
    pub id: i64,
    pub kind: ExerciseKind,
    pub source: Source,
    /// The owner's, in a repertoire.
    pub side: Option<Color>,
}

impl Library {
    /// Without those whose game or collection is deleted.
    pub fn decks(&self, owner: &Owner) -> Result<Vec<Deck>> {
        self.database.read(|transaction| {
            let (tree, mut decks) = (Tree::read(transaction, owner)?, all(transaction, owner)?);
            decks.retain(|deck| check(transaction, owner, &tree, deck.source).is_ok());
            Ok(decks)
        })
    }

    /// Adds a repertoire for `side`, or else problems, unless the deck is there already. Gives its id.
    pub fn add_deck(&self, owner: &Owner, source: Source, side: Option<Color>) -> Result<i64> {
        let kind = if side.is_some() { ExerciseKind::Repertoire } else { ExerciseKind::Problem };
        self.store(owner, |transaction| insert(transaction, owner, kind, source, side))
    }

    pub fn add_ending_deck(&self, owner: &Owner, game: GameKind, number: i64) -> Result<i64> {
        self.store(owner, |transaction| {
            let id = insert(transaction, owner, ExerciseKind::Ending, Source::Ending(number), None)?;
            transaction.execute("DELETE FROM deck_exercises WHERE deck = ?", [id])?;
            let exercise = add_exercise(transaction, owner, ExerciseKind::Ending, game, number)?;
            transaction.execute("INSERT INTO deck_exercises VALUES (?, NULL, 0, ?)", [id, exercise])?;
            Ok(id)
        })
    }

    /// Its exercises keep their schedules, should it be added again.
    pub fn remove_deck(&self, owner: &Owner, id: i64) -> Result<()> {
        self.database.write(|transaction| {
            if transaction.execute("DELETE FROM decks WHERE id = ? AND owner = ?", (id, &owner.name))? == 0 {
                return Err(Error::NoDeck(id));
            }
            drop_unused(transaction, owner)
        })
    }
}

pub(super) fn all(transaction: &Transaction, owner: &Owner) -> Result<Vec<Deck>> {
    let mut select = transaction
        .prepare_cached("SELECT id, kind, collection, game, ending, side FROM decks WHERE owner = ? ORDER BY id")?;
    Ok(select.query_map([&owner.name], read)?.collect::<Result<_, _>>()?)
}

pub(super) fn side_name(side: Color) -> &'static str {
    side.pick("white", "black")
}

fn read(row: &Row) -> rusqlite::Result<Deck> {
    let source = match (row.get(2)?, row.get(3)?) {
        (Some(collection), _) => Source::Collection(collection),
        (None, Some(game)) => Source::Game(game),
        (None, None) => Source::Ending(row.get(4)?),
    };
    let name: Option<String> = row.get(5)?;
    let side = Color::ALL.into_iter().find(|&side| name.as_deref() == Some(side_name(side)));
    Ok(Deck { id: row.get(0)?, kind: parsed(row, 1)?, source, side })
}

fn check(transaction: &Transaction, owner: &Owner, tree: &Tree, source: Source) -> Result<()> {
    match source {
        Source::Collection(id) => tree.check(id),
        Source::Game(id) => revision(transaction, owner, id).map(drop),
        Source::Ending(_) => Ok(()),
    }
}

fn insert(
    transaction: &Transaction,
    owner: &Owner,
    kind: ExerciseKind,
    source: Source,
    side: Option<Color>,
) -> Result<i64> {
    let (tree, mut decks) = (Tree::read(transaction, owner)?, all(transaction, owner)?);
    check(transaction, owner, &tree, source)?;
    decks.retain(|deck| check(transaction, owner, &tree, deck.source).is_ok());
    if let Some(deck) = decks.iter().find(|deck| (deck.source, deck.side) == (source, side)) {
        return Ok(deck.id);
    } else if owner.most_games.is_some() && decks.len() >= MOST_OF_A_VISITOR {
        return Err(Error::OverQuota(format!("one visitor is limited to {MOST_OF_A_VISITOR} decks")));
    }
    let (collection, game, ending) = match source {
        Source::Collection(id) => (Some(id), None, None),
        Source::Game(id) => (None, Some(id), None),
        Source::Ending(number) => (None, None, Some(number)),
    };
    let mut insert = transaction
        .prepare_cached("INSERT INTO decks (owner, kind, collection, game, ending, side) VALUES (?, ?, ?, ?, ?, ?)")?;
    Ok(insert.insert(params![owner.name, kind.name(), collection, game, ending, side.map(side_name)])?)
}
