//! Knows again the games that were stored before format 3, when the reader kept less of a file than it does now.

use riverrook_records::{AnyRecord, GameResult, NodeId, Notes, Record, Tags};
use riverrook_rules::Game;
use rusqlite::{Transaction, params};

use crate::games::parse;
use crate::row::Row;
use crate::{Owner, Result};

/// Finds the early game that came from the same text as `row`. It is given what was left out then, and keeps its
/// review and its puzzles.
pub(crate) fn complete(transaction: &Transaction, owner: &Owner, row: &Row) -> Result<Option<i64>> {
    let Some((id, is_played)) = find(transaction, owner, row)? else { return Ok(None) };
    // A game played here was never read from a file.
    if !is_played {
        row.write(transaction, owner, Some(id), None)?;
        transaction.prepare_cached("UPDATE reviews SET revision = revision + 1 WHERE id = ?")?.execute([id])?;
        settle(transaction, id)?;
    }
    Ok(Some(id))
}

/// From now on only the very same PGN counts as this game.
pub(crate) fn settle(transaction: &Transaction, id: i64) -> Result<()> {
    transaction.prepare_cached("DELETE FROM early_games WHERE id = ?")?.execute([id])?;
    Ok(())
}

fn find(transaction: &Transaction, owner: &Owner, row: &Row) -> Result<Option<(i64, bool)>> {
    let mut select = transaction.prepare_cached(
        "SELECT id, session IS NOT NULL, pgn FROM early_games CROSS JOIN games USING (id) CROSS JOIN records USING (id)
         WHERE early_games.final_fen = ? AND owner = ? AND status = 'listed' AND (white = '' OR instr(white, ?) = 1)
         ORDER BY id",
    )?;
    let mut candidates = select.query(params![row.summary.final_fen, owner.name, row.summary.white])?;
    while let Some(candidate) = candidates.next()? {
        let (id, is_played, pgn): (i64, bool, String) = candidate.try_into()?;
        let (Ok(old), Ok(new)) = (parse(&pgn), parse(&row.pgn)) else { continue };
        let is_same =
            if is_played { old.to_pgn(None) == row.pgn } else { is_fuller_reading(&old, &new, !row.has_tag_pairs) };
        if is_same {
            return Ok(Some((id, is_played)));
        }
    }
    Ok(None)
}

/// Whether `new` has all that `old` has, and beyond that only such things as used to be left out. Those include
/// the heading and footer of a game that came without tag pairs.
fn is_fuller_reading(old: &AnyRecord, new: &AnyRecord, may_have_heading: bool) -> bool {
    let is_old_tag = |(name, _)| name == "ResultDetail" || old.tags().get(name).is_some();
    let has_same_moves = match (old, new) {
        (AnyRecord::Chess(old), AnyRecord::Chess(new)) => has_tree_of(new, old, may_have_heading),
        (AnyRecord::Xiangqi(old), AnyRecord::Xiangqi(new)) => has_tree_of(new, old, may_have_heading),
        _ => false,
    };
    has_same_moves
        && [GameResult::Unfinished, new.result()].contains(&old.result())
        && has_tags_of(new.tags(), old.tags())
        && (may_have_heading || new.tags().informative().all(is_old_tag))
}

fn has_tree_of<G: Game>(new: &Record<G>, old: &Record<G>, may_have_heading: bool) -> bool {
    let ends = [NodeId::ROOT, new.main_line().last().unwrap_or(NodeId::ROOT)];
    let is_same = |(own, former): (NodeId, NodeId)| {
        let (mut notes, former_notes) = (comparable(new.notes(own)), comparable(old.notes(former)));
        if may_have_heading && ends.contains(&own) && notes.comment.contains(&former_notes.comment) {
            notes.comment.clone_from(&former_notes.comment);
        }
        (new.ply(own), new.move_at(own), notes) == (old.ply(former), old.move_at(former), former_notes)
    };
    let pairs = new.walk().zip(old.walk()).map(|((own, _), (former, _))| (own, former));
    new.start().explicit_fen() == old.start().explicit_fen()
        && new.move_count() == old.move_count()
        && pairs.chain([(NodeId::ROOT, NodeId::ROOT)]).all(is_same)
}

/// Without white space, and without the unread text that the reader puts at the end of a comment.
fn comparable(notes: &Notes) -> Notes {
    let squeezed = |text: &str| text.split("[%unread").take(1).flat_map(str::split_whitespace).collect();
    Notes { comment: squeezed(&notes.comment), comment_before: squeezed(&notes.comment_before), ..notes.clone() }
}

/// A value may have been split since: `aa ; 1137` into a name and a rating, or a date from its time.
fn has_tags_of(new: &Tags, old: &Tags) -> bool {
    fn words(value: &str) -> impl Iterator<Item = &str> {
        value.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
    }
    old.informative().all(|(name, value)| {
        let own = new.get(name).unwrap_or_default();
        let other_part = if name == "Date" { "Time".into() } else { format!("{name}Elo") };
        let split_off = new.get(&other_part).filter(|_| old.get(&other_part).is_none()).unwrap_or_default();
        own == value || words(value).eq(words(own).chain(words(split_off)))
    })
}
