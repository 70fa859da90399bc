//! What a report reads of many games, and what it stores.

use riverrook_coach::{Digest, Puzzle};
use riverrook_records::GameResult;
use riverrook_rules::{Color, GameKind};
use rusqlite::{OptionalExtension, Row, params};

use crate::games::revision;
use crate::players::side_named;
use crate::summary::parsed;
use crate::{Library, Opening, Owner, Result, Stored, fold, puzzles, sessions};

/// A game with the state of its review. Arrays are by colour.
#[derive(Clone, Debug)]
pub struct Studied {
    pub id: i64,
    pub game: GameKind,
    pub names: [String; 2],
    /// The side whose name fits the player that was asked for, if one fits better than the other.
    pub named_side: Option<Color>,
    /// In an imported game both sides are taken to be people.
    pub people: [bool; 2],
    pub result: GameResult,
    pub date: Option<String>,
    pub opening: Option<Opening>,
    pub plies: u32,
    pub final_fen: String,
    /// The game as it now stands has a finished review.
    pub is_reviewed: bool,
    pub digest: Option<Digest>,
    pub has_puzzles: [bool; 2],
}

impl Library {
    /// Those of these games that the owner has, in the same order.
    pub fn studied(&self, owner: &Owner, ids: &[i64], player: Option<&str>) -> Result<Vec<Studied>> {
        let words = fold::words(player);
        self.database.read(|transaction| {
            let mut select = transaction.prepare_cached(
                "SELECT games.id, game, white, black, white_folded, black_folded, session, result, date, opening_code,
                        opening_name, opening_zh, opening_vi, plies, final_fen,
                        coalesce(white_accuracy, black_accuracy, digests.id) IS NOT NULL,
                        digest, ifnull(white_puzzles, FALSE), ifnull(black_puzzles, FALSE)
                 FROM games JOIN records USING (id) LEFT JOIN reviews USING (id, revision)
                 LEFT JOIN digests ON (digests.id, digests.revision, version) = (games.id, games.revision, ?)
                 WHERE games.id = ? AND owner = ? AND status <> 'deleted'",
            )?;
            let one = |id| select.query_row(params![Digest::VERSION, id, owner.name], |row| read(row, &words));
            Ok(ids.iter().map(one).filter_map(|game| game.optional().transpose()).collect::<Result<_, _>>()?)
        })
    }

    /// Keeps the digest of the saved review of `game`, and notes which sides have had their puzzles.
    pub fn save_digest(&self, owner: &Owner, game: &Stored, digest: &Digest, has_puzzles: [bool; 2]) -> Result<()> {
        let json = serde_json::to_string(digest).expect("a digest is plain data");
        self.store(owner, |transaction| {
            revision(transaction, owner, game.id)?;
            let mut replace = transaction
                .prepare_cached("INSERT OR REPLACE INTO digests SELECT id, ?, ?, ?, ?, ? FROM reviews WHERE id = ?")?;
            let [white, black] = has_puzzles;
            replace.execute(params![game.revision.cast_signed(), Digest::VERSION, white, black, json, game.id])?;
            Ok(())
        })
    }

    /// By colour, whether this game's player has had an imported game reviewed for their mistakes alone.
    pub fn known_learners(&self, owner: &Owner, id: i64) -> Result<[bool; 2]> {
        // At home few of the games are reviewed, and in public few of the reviews are this visitor's.
        let reviewed = if owner.name.is_empty() {
            "digests CROSS JOIN games ON games.id = digests.id"
        } else {
            "games CROSS JOIN digests ON games.id = digests.id AND owner <> ''"
        };
        self.database.read(|transaction| {
            revision(transaction, owner, id)?;
            let names = "SELECT white_folded, black_folded FROM games JOIN records USING (id) WHERE id = ?";
            let (white, black): (String, String) =
                transaction.prepare_cached(names)?.query_row([id], |row| row.try_into())?;
            let mut select = transaction.prepare_cached(&format!(
                "SELECT 1 FROM {reviewed} CROSS JOIN records ON records.id = games.id
                 WHERE owner = ? AND status <> 'deleted' AND session IS NULL AND white_puzzles <> black_puzzles
                   AND iif(white_puzzles, white_folded, black_folded) = ?"
            ))?;
            Ok([select.exists(params![owner.name, white])?, select.exists(params![owner.name, black])?])
        })
    }

    /// Adds those of these puzzles that their games lack, and gives the ids of all that the user has not deleted.
    pub fn add_puzzles(&self, owner: &Owner, wanted: &[(i64, Puzzle)]) -> Result<Vec<i64>> {
        self.store(owner, |transaction| {
            let mut select = transaction
                .prepare_cached("SELECT id FROM puzzles WHERE (game_id, fen) = (?, ?) AND status <> 'deleted'")?;
            let mut ids = Vec::new();
            for (game, puzzle) in wanted {
                revision(transaction, owner, *game)?;
                puzzles::add(transaction, *game, puzzle)?;
                ids.extend(select.query_row(params![game, puzzle.fen], |row| row.get::<_, i64>(0)).optional()?);
            }
            Ok(ids)
        })
    }
}

fn read(row: &Row, words: &[String]) -> rusqlite::Result<Studied> {
    let folded: [String; 2] = [row.get(4)?, row.get(5)?];
    let players = row.get::<_, Option<String>>(6)?.as_deref().and_then(sessions::players);
    let (code, chinese, vietnamese) = (row.get(9)?, row.get(11)?, row.get(12)?);
    Ok(Studied {
        id: row.get(0)?,
        game: parsed(row, 1)?,
        names: [row.get(2)?, row.get(3)?],
        named_side: side_named(words, &folded),
        people: ["white", "black"].map(|side| players.as_ref().is_none_or(|it| it[side]["type"] == "human")),
        result: parsed(row, 7)?,
        date: row.get(8)?,
        opening: row.get::<_, Option<String>>(10)?.map(|name| Opening { code, name, chinese, vietnamese }),
        plies: row.get(13)?,
        final_fen: row.get(14)?,
        is_reviewed: row.get(15)?,
        digest: row.get::<_, Option<String>>(16)?.and_then(|json| serde_json::from_str(&json).ok()),
        has_puzzles: [row.get(17)?, row.get(18)?],
    })
}
