//! Keeps each deck's exercises in step with its games, however those were added, edited, moved or deleted.

use std::collections::HashSet;

use riverrook_records::{Record, with_record};
use riverrook_rules::Game;
use rusqlite::{Transaction, params};

use super::exercises::{add_exercise, drop_unused};
use super::{Deck, ExerciseKind, Source, decks, position_subject, repertoire_nodes};
use crate::games::parse;
use crate::tree::Tree;
use crate::{Library, Owner, Result};

/// One call reads about this much PGN, so that no caller waits long.
const BYTES_A_CALL: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Member {
    game: i64,
    revision: i64,
    place: i64,
}

/// How the decks differ from what was last read of them.
#[derive(Default)]
struct Changes {
    gone: Vec<(Deck, Member)>,
    unread: Vec<(Deck, Member)>,
}

impl Library {
    /// Brings the decks, or those of one `kind`, up to date. Gives the number of games that are left for further calls.
    pub fn read_decks(&self, owner: &Owner, kind: Option<ExerciseKind>) -> Result<usize> {
        let Changes { gone, unread } = self.database.read(|transaction| changes(transaction, owner, kind))?;
        // Apart from the rest, so that no quota can keep a deleted game in the queue.
        if !gone.is_empty() {
            self.database.write(|transaction| {
                gone.iter().try_for_each(|(deck, member)| forget(transaction, deck, member.game))
            })?;
        } else if unread.is_empty() {
            return Ok(0);
        }
        self.store(owner, |transaction| {
            let (unread, mut bytes) = (changes(transaction, owner, kind)?.unread, 0);
            for (done, (deck, member)) in unread.iter().enumerate() {
                if bytes >= BYTES_A_CALL {
                    return Ok(unread.len() - done);
                }
                bytes += read_game(transaction, owner, deck, *member)?;
            }
            drop_unused(transaction, owner).map(|()| 0)
        })
    }
}

fn changes(transaction: &Transaction, owner: &Owner, kind: Option<ExerciseKind>) -> Result<Changes> {
    let (tree, mut changes) = (Tree::read(transaction, owner)?, Changes::default());
    let members = |sql: &str, parameter: &dyn rusqlite::ToSql| -> Result<Vec<Member>> {
        let read = |row: &rusqlite::Row| Ok(Member { game: row.get(0)?, revision: row.get(1)?, place: row.get(2)? });
        Ok(transaction.prepare_cached(sql)?.query_map([parameter], read)?.collect::<Result<_, _>>()?)
    };
    for deck in decks::all(transaction, owner)?.into_iter().filter(|deck| kind.is_none_or(|kind| kind == deck.kind)) {
        let present = match deck.source {
            Source::Collection(id) => members(
                "SELECT id, revision, min(place) FROM members CROSS JOIN games ON id = members.game
                 WHERE collection IN (SELECT value FROM json_each(?)) AND +status = 'listed' GROUP BY id ORDER BY 3",
                &serde_json::json!(tree.within(|root| root == id)).to_string(),
            )?,
            Source::Game(id) => members("SELECT id, revision, 0 FROM games WHERE id = ? AND status = 'listed'", &id)?,
            Source::Ending(_) => continue,
        };
        let mut known: HashSet<Member> =
            members("SELECT game, revision, place FROM deck_games WHERE deck = ?", &deck.id)?.into_iter().collect();
        changes.unread.extend(present.into_iter().filter(|member| !known.remove(member)).map(|member| (deck, member)));
        changes.gone.extend(known.into_iter().map(|member| (deck, member)));
    }
    Ok(changes)
}

fn forget(transaction: &Transaction, deck: &Deck, game: i64) -> Result<()> {
    transaction.prepare_cached("DELETE FROM deck_games WHERE (deck, game) = (?, ?)")?.execute([deck.id, game])?;
    Ok(())
}

/// Gives the size of its PGN. A record that cannot be read has no exercises.
fn read_game(transaction: &Transaction, owner: &Owner, deck: &Deck, member: Member) -> Result<usize> {
    let Member { game, revision, place } = member;
    forget(transaction, deck, game)?;
    transaction
        .prepare_cached("INSERT INTO deck_games VALUES (?, ?, ?, ?)")?
        .execute([deck.id, game, revision, place])?;
    let pgn: String =
        transaction.prepare_cached("SELECT pgn FROM records WHERE id = ?")?.query_row([game], |row| row.get(0))?;
    let Ok(record) = parse(&pgn) else { return Ok(pgn.len()) };
    let mut link = transaction.prepare_cached("INSERT INTO deck_exercises VALUES (?, ?, ?, ?)")?;
    for subject in with_record!(&record, record => subjects(transaction, deck, game, record))? {
        link.execute([deck.id, game, place, add_exercise(transaction, owner, deck.kind, record.kind(), subject)?])?;
    }
    Ok(pgn.len())
}

/// Those of a game's exercises, line by line. A repertoire's moves are stored on the way.
fn subjects<G: Game>(transaction: &Transaction, deck: &Deck, game: i64, record: &Record<G>) -> Result<Vec<i64>> {
    let Some(side) = deck.side else {
        let is_problem = record.start().key() != G::start().key() && record.start().count_moves() > 0;
        return Ok(if is_problem { vec![game] } else { Vec::new() });
    };
    let mut insert = transaction.prepare_cached("INSERT INTO repertoire_moves VALUES (?, ?, ?, ?)")?;
    let (mut subjects, mut seen) = (Vec::new(), HashSet::new());
    for (node, before) in repertoire_nodes(record, side) {
        insert.execute(params![deck.id, game, before.key().cast_signed(), record.move_at(node).to_bits()])?;
        if before.turn() == side {
            subjects.push(position_subject(&before));
        }
    }
    subjects.retain(|&subject| seen.insert(subject));
    Ok(subjects)
}
