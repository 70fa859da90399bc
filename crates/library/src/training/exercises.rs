//! Exercises, and the attempts at them.

use riverrook_rules::GameKind;
use rusqlite::{OptionalExtension, Row, Transaction, params};

use super::{Day, ExerciseKind, Memory};
use crate::summary::parsed;
use crate::{Error, Library, Owner, Result};

const DEFAULT_NEW_PER_DAY: u32 = 20;
const COLUMNS: &str = "exercises.id, exercises.kind, exercises.game, subject, exercises.attempts, exercises.tried_at,
                       is_solved, first_day, last_day, interval, stability, difficulty";
/// The mistakes that the owner `?1` can see.
const MISTAKES: &str =
    "FROM exercises CROSS JOIN puzzles ON puzzles.id = subject CROSS JOIN games ON games.id = game_id
                        WHERE exercises.owner = ?1 AND kind = 'mistake'
                          AND puzzles.status <> 'deleted' AND games.status <> 'deleted'";

#[derive(Clone, Copy, Debug)]
pub struct SavedExercise {
    pub id: i64,
    pub kind: ExerciseKind,
    pub game: GameKind,
    /// By kind: the puzzle's id, the game's id, the [`position_subject`](super::position_subject), the ending's number.
    pub subject: i64,
    /// The game that it comes from. An ending has none.
    pub game_id: Option<i64>,
    pub attempts: u32,
    /// In Unix seconds.
    pub tried_at: Option<f64>,
    /// A new exercise has none.
    pub memory: Option<Memory>,
}

/// An exercise in a deck, or a mistake.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    pub deck: Option<i64>,
    pub exercise: SavedExercise,
}

/// The exercises that were tried on a day, and those that were solved at the first attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DayTally {
    pub day: Day,
    pub tried: u32,
    pub solved: u32,
}

impl Library {
    /// The mistakes, and then each deck in its order, as last read. An exercise is listed as often as it occurs.
    pub fn exercises(&self, owner: &Owner) -> Result<Vec<Listed>> {
        let mistakes = format!("SELECT {COLUMNS}, game_id, NULL {MISTAKES} ORDER BY subject");
        let others = format!(
            "SELECT {COLUMNS}, deck_exercises.game, deck FROM decks CROSS JOIN deck_exercises ON deck = decks.id
             CROSS JOIN exercises ON exercises.id = exercise WHERE decks.owner = ?1
             ORDER BY deck, place, deck_exercises.rowid"
        );
        self.database.read(|transaction| {
            let mut all = Vec::new();
            for sql in [&mistakes, &others] {
                let listed = |row: &Row| Ok(Listed { deck: row.get(13)?, exercise: read(row)? });
                for row in transaction.prepare_cached(sql)?.query_map([&owner.name], listed)? {
                    all.push(row?);
                }
            }
            Ok(all)
        })
    }

    pub fn exercise(&self, owner: &Owner, id: i64) -> Result<SavedExercise> {
        self.database.read(|transaction| find(transaction, owner, id))
    }

    pub fn exercise_of_puzzle(&self, owner: &Owner, puzzle: i64) -> Result<SavedExercise> {
        self.database.read(|transaction| {
            let mut select =
                transaction.prepare_cached(&format!("SELECT {COLUMNS}, game_id {MISTAKES} AND subject = ?2"))?;
            select.query_row(params![owner.name, puzzle], read).optional()?.ok_or(Error::NoPuzzle(puzzle))
        })
    }

    /// Schedules an exercise anew. The latest attempt also decides whether a mistake's puzzle is solved.
    pub fn attempt_exercise(&self, owner: &Owner, id: i64, today: Day, is_solved: bool) -> Result<SavedExercise> {
        self.store(owner, |transaction| {
            let old = find(transaction, owner, id)?;
            let Memory { first_day, last_day, interval, stability, difficulty, .. } =
                Memory::after(old.memory, today, is_solved);
            transaction.execute(
                "UPDATE exercises SET attempts = attempts + 1, tried_at = unixepoch('subsec'),
                     (is_solved, first_day, last_day, interval, stability, difficulty) = (?, ?, ?, ?, ?, ?)
                 WHERE id = ?",
                params![is_solved, first_day, last_day, interval, stability, difficulty, id],
            )?;
            if Memory::is_first_attempt_of_day(old.memory, today) {
                transaction.execute(
                    "INSERT INTO training_days VALUES (?, ?, 1, ?)
                     ON CONFLICT DO UPDATE SET tried = tried + 1, solved = solved + excluded.solved",
                    params![owner.name, today, is_solved],
                )?;
            }
            if old.kind == ExerciseKind::Mistake {
                transaction.execute(
                    "UPDATE puzzles SET status = ?, attempts = attempts + 1, tried_at = unixepoch('subsec') WHERE id = ?",
                    params![if is_solved { "solved" } else { "unsolved" }, old.subject],
                )?;
            }
            find(transaction, owner, id)
        })
    }

    /// The days on which the owner trained, the latest first.
    pub fn training_days(&self, owner: &Owner) -> Result<Vec<DayTally>> {
        self.database.read(|transaction| {
            let mut select = transaction
                .prepare_cached("SELECT day, tried, solved FROM training_days WHERE owner = ? ORDER BY day DESC")?;
            let tally = |row: &Row| Ok(DayTally { day: row.get(0)?, tried: row.get(1)?, solved: row.get(2)? });
            Ok(select.query_map([&owner.name], tally)?.collect::<Result<_, _>>()?)
        })
    }

    pub fn new_per_day(&self, owner: &Owner) -> Result<u32> {
        self.database.read(|transaction| {
            let mut select = transaction.prepare_cached("SELECT new_per_day FROM training_settings WHERE owner = ?")?;
            Ok(select.query_row([&owner.name], |row| row.get(0)).optional()?.unwrap_or(DEFAULT_NEW_PER_DAY))
        })
    }

    pub fn set_new_per_day(&self, owner: &Owner, limit: u32) -> Result<()> {
        self.store(owner, |transaction| {
            transaction.execute("INSERT OR REPLACE INTO training_settings VALUES (?, ?)", (&owner.name, limit))?;
            Ok(())
        })
    }
}

/// Gives its id, whether or not it is new.
pub(super) fn add_exercise(
    transaction: &Transaction,
    owner: &Owner,
    kind: ExerciseKind,
    game: GameKind,
    subject: i64,
) -> Result<i64> {
    let mut insert = transaction.prepare_cached(
        "INSERT INTO exercises (owner, kind, game, subject) VALUES (?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET attempts = attempts RETURNING id",
    )?;
    Ok(insert.query_row(params![owner.name, kind.name(), game.name(), subject], |row| row.get(0))?)
}

/// Drops the exercises that are in no deck and have never been tried.
pub(super) fn drop_unused(transaction: &Transaction, owner: &Owner) -> Result<()> {
    transaction.execute(
        "DELETE FROM exercises WHERE owner = ? AND attempts = 0
           AND NOT EXISTS (SELECT 1 FROM deck_exercises WHERE exercise = exercises.id)
           AND NOT (kind = 'mistake' AND subject IN (SELECT id FROM puzzles))",
        [&owner.name],
    )?;
    Ok(())
}

fn find(transaction: &Transaction, owner: &Owner, id: i64) -> Result<SavedExercise> {
    let mut select = transaction.prepare_cached(&format!(
        "SELECT {COLUMNS}, game_id {MISTAKES} AND exercises.id = ?2
         UNION ALL
         SELECT {COLUMNS}, games.id FROM exercises CROSS JOIN deck_exercises ON exercise = exercises.id
         LEFT JOIN games ON games.id = deck_exercises.game
         WHERE exercises.owner = ?1 AND exercises.id = ?2 AND games.status IS NOT 'deleted'"
    ))?;
    select.query_row(params![owner.name, id], read).optional()?.ok_or(Error::NoExercise(id))
}

fn read(row: &Row) -> rusqlite::Result<SavedExercise> {
    let memory = |is_solved| -> rusqlite::Result<Memory> {
        Ok(Memory {
            is_solved,
            first_day: row.get(7)?,
            last_day: row.get(8)?,
            interval: row.get(9)?,
            stability: row.get(10)?,
            difficulty: row.get(11)?,
        })
    };
    Ok(SavedExercise {
        id: row.get(0)?,
        kind: parsed(row, 1)?,
        game: parsed(row, 2)?,
        subject: row.get(3)?,
        game_id: row.get(12)?,
        attempts: row.get(4)?,
        tried_at: row.get(5)?,
        memory: row.get::<_, Option<bool>>(6)?.map(memory).transpose()?,
    })
}
