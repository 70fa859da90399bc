//! Puzzles made from the mistakes in an owner's games.

use riverrook_coach::Puzzle;
use riverrook_rules::GameKind;
use rusqlite::{OptionalExtension, Row, Transaction, params};

use crate::summary::parsed;
use crate::{Error, Library, Owner, Result};

/// Without a limit, taking back and reviewing again would let one game grow for ever.
const MOST_A_GAME: u32 = 100;
/// The puzzles that the owner `?1` can see.
const VISIBLE: &str = "FROM puzzles JOIN games ON games.id = game_id JOIN records ON records.id = game_id
                       WHERE owner = ?1 AND games.status <> 'deleted' AND puzzles.status <> 'deleted'";
const COLUMNS: &str = "puzzles.id, game_id, game, white, black, attempts, puzzles.status = 'solved',
                       ply, puzzles.start_fen, moves, fen, played, answer, judgement";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedPuzzle {
    pub id: i64,
    pub game_id: i64,
    pub game: GameKind,
    pub white: String,
    pub black: String,
    pub attempts: u32,
    pub solved: bool,
    pub puzzle: Puzzle,
}

#[derive(Clone, Debug)]
pub struct Puzzles {
    pub puzzles: Vec<SavedPuzzle>,
    /// The counts cover those beyond the limit too.
    pub unsolved: u32,
    pub solved: u32,
}

impl Library {
    /// The unsolved first, and among them the one that has gone longest untried.
    pub fn puzzles(&self, owner: &Owner, game: Option<GameKind>, limit: u32) -> Result<Puzzles> {
        let matching = format!("{VISIBLE} AND game = coalesce(?2, game)");
        let game = game.map(GameKind::name);
        self.database.read(|transaction| {
            let mut select = transaction.prepare_cached(&format!(
                "SELECT {COLUMNS} {matching} ORDER BY puzzles.status = 'solved', tried_at, puzzles.id LIMIT ?3"
            ))?;
            let puzzles = select.query_map(params![owner.name, game, limit], read)?.collect::<Result<_, _>>()?;
            let mut count = transaction.prepare_cached(&format!(
                "SELECT count(*), count(*) FILTER (WHERE puzzles.status = 'solved') {matching}"
            ))?;
            let (all, solved): (u32, u32) = count.query_row(params![owner.name, game], |row| row.try_into())?;
            Ok(Puzzles { puzzles, unsolved: all - solved, solved })
        })
    }

    pub fn puzzle(&self, owner: &Owner, id: i64) -> Result<SavedPuzzle> {
        self.database.read(|transaction| find(transaction, owner, id))
    }

    pub fn delete_puzzle(&self, owner: &Owner, id: i64) -> Result<()> {
        self.database.write(|transaction| {
            find(transaction, owner, id)?;
            transaction.execute("UPDATE puzzles SET status = 'deleted' WHERE id = ?", [id])?;
            Ok(())
        })
    }
}

pub(crate) fn add(transaction: &Transaction, game_id: i64, puzzle: &Puzzle) -> Result<()> {
    let Puzzle { ply, start_fen, moves, fen, played, answer, judgement } = puzzle;
    let mut insert = transaction.prepare_cached(
        "INSERT INTO puzzles (game_id, fen, ply, start_fen, moves, played, answer, judgement)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
         WHERE (SELECT count(*) < ?9 AND NOT total(fen = ?2) FROM puzzles WHERE game_id = ?1)",
    )?;
    let (moves, judgement) = (moves.join(" "), judgement.name());
    insert.execute(params![game_id, fen, ply, start_fen, moves, played, answer, judgement, MOST_A_GAME])?;
    Ok(())
}

fn find(transaction: &Transaction, owner: &Owner, id: i64) -> Result<SavedPuzzle> {
    let mut select = transaction.prepare_cached(&format!("SELECT {COLUMNS} {VISIBLE} AND puzzles.id = ?2"))?;
    select.query_row(params![owner.name, id], read).optional()?.ok_or(Error::NoPuzzle(id))
}

fn read(row: &Row) -> rusqlite::Result<SavedPuzzle> {
    Ok(SavedPuzzle {
        id: row.get(0)?,
        game_id: row.get(1)?,
        game: parsed(row, 2)?,
        white: row.get(3)?,
        black: row.get(4)?,
        attempts: row.get(5)?,
        solved: row.get(6)?,
        puzzle: Puzzle {
            ply: row.get(7)?,
            start_fen: row.get(8)?,
            moves: row.get::<_, String>(9)?.split_whitespace().map(Into::into).collect(),
            fen: row.get(10)?,
            played: row.get(11)?,
            answer: row.get(12)?,
            judgement: parsed(row, 13)?,
        },
    })
}
