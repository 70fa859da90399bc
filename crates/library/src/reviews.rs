//! The saved review of a game.

use riverrook_coach::{Accuracy, Puzzle};
use rusqlite::{OptionalExtension, params};

use crate::games::revision;
use crate::{Library, Owner, Result, Stored, puzzles};

/// A review to be saved, finished or not.
#[derive(Clone, Debug, Default)]
pub struct SavedReview {
    /// Opaque to the library.
    pub searches: String,
    /// Once the review is done.
    pub accuracy: Option<Accuracy>,
    /// Those that the game does not have yet are added to it.
    pub puzzles: Vec<Puzzle>,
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
        let SavedReview { searches, accuracy, puzzles } = review;
        let (white, black) = accuracy.map_or((None, None), |accuracy| (accuracy.white, accuracy.black));
        self.store(owner, |transaction| {
            revision(transaction, owner, game.id)?;
            let mut replace = transaction.prepare_cached(
                "INSERT OR REPLACE INTO reviews (id, revision, white_accuracy, black_accuracy, searches)
                 VALUES (?, ?, ?, ?, ?)",
            )?;
            replace.execute(params![game.id, game.revision.cast_signed(), white, black, searches])?;
            puzzles.iter().try_for_each(|puzzle| puzzles::add(transaction, game.id, puzzle))
        })
    }
}
