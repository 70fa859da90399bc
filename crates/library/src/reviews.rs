//! The saved review of a game.

use rusqlite::{OptionalExtension, params};

use crate::games::revision;
use crate::{Library, Owner, Problem, Result, Stored, puzzles};

/// A review to be saved, finished or not.
#[derive(Clone, Debug, Default)]
pub struct SavedReview {
    /// Opaque to the library.
    pub searches: String,
    /// White's and Black's, once the review is done.
    pub accuracy: [Option<f64>; 2],
    /// Those that the game does not have yet become puzzles.
    pub problems: Vec<Problem>,
}

impl Library {
    /// The searches of a game's review, if it has one. The game may have changed since they were saved.
    pub fn review(&self, owner: &Owner, id: i64) -> Result<Option<String>> {
        self.database.read(|transaction| {
            revision(transaction, owner, id)?;
            let mut select = transaction.prepare_cached("SELECT searches FROM reviews WHERE id = ?")?;
            Ok(select.query_row([id], |row| row.get(0)).optional()?)
        })
    }

    /// Replaces the review of a game, which was reviewed as `game` has it.
    pub fn save_review(&self, owner: &Owner, game: &Stored, review: &SavedReview) -> Result<()> {
        let SavedReview { searches, accuracy: [white, black], problems } = review;
        self.store(owner, |transaction| {
            revision(transaction, owner, game.id)?;
            let mut replace = transaction.prepare_cached(
                "INSERT OR REPLACE INTO reviews (id, revision, white_accuracy, black_accuracy, searches)
                 VALUES (?, ?, ?, ?, ?)",
            )?;
            replace.execute(params![game.id, game.revision.cast_signed(), white, black, searches])?;
            problems.iter().try_for_each(|problem| puzzles::add(transaction, game.id, problem))
        })
    }
}
