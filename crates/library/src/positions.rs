//! The index of positions: which games of a block pass through each, and by which move they go on.

use riverrook_records::{AnyRecord, with_record};
use riverrook_rules::{Game, Move};
use rusqlite::{OptionalExtension, Transaction, params};

use crate::Result;
use crate::catalogue::{block_of, slot_of};

/// A position's key, and the bits of the move that was played in it. At the end of a game that is the null move.
pub(crate) type Visit = (i64, u16);

/// A game's slot in its block, and the bits of its move.
pub(crate) type Posting = (u16, u16);

/// Those of the main line, sorted, each once.
pub(crate) fn visits(record: &AnyRecord) -> Vec<Visit> {
    let mut visits: Vec<Visit> = with_record!(record, record => {
        let moves = record.main_line().map(|node| record.move_at(node)).chain([Move::NULL]);
        record.positions().zip(moves).map(|(position, mv)| (position.key().cast_signed(), mv.to_bits())).collect()
    });
    visits.sort_unstable();
    visits.dedup();
    visits
}

/// Adds visits, each with its game's id.
pub(crate) fn add(transaction: &Transaction, mut visits: Vec<(Visit, i64)>) -> Result<()> {
    let row_of = |&((key, _), id): &(Visit, i64)| (block_of(id), key);
    visits.sort_unstable_by_key(|visit| (row_of(visit), visit.1));
    let mut append = transaction.prepare_cached(
        "INSERT INTO positions VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET visits = CAST(visits || excluded.visits AS BLOB)",
    )?;
    for run in visits.chunk_by(|one, next| row_of(one) == row_of(next)) {
        let (block, key) = row_of(&run[0]);
        append.execute(params![block, key, encode(run.iter().map(|&((_, mv), id)| (slot_of(id) as u16, mv)))])?;
    }
    Ok(())
}

/// Changes a game's sorted visits from `old` to `new`.
pub(crate) fn replace(transaction: &Transaction, id: i64, old: &[Visit], new: &[Visit]) -> Result<()> {
    let block = block_of(id);
    for &(key, mv) in old.iter().filter(|visit| new.binary_search(visit).is_err()) {
        let mut postings = read(transaction, block, key.cast_unsigned())?;
        postings.retain(|&posting| posting != (slot_of(id) as u16, mv));
        if postings.is_empty() {
            transaction.prepare_cached("DELETE FROM positions WHERE (block, key) = (?, ?)")?.execute([block, key])?;
        } else {
            let mut update =
                transaction.prepare_cached("UPDATE positions SET visits = ? WHERE (block, key) = (?, ?)")?;
            update.execute(params![encode(postings), block, key])?;
        }
    }
    add(transaction, new.iter().filter(|visit| old.binary_search(visit).is_err()).map(|&visit| (visit, id)).collect())
}

pub(crate) fn read(transaction: &Transaction, block: i64, key: u64) -> Result<Vec<Posting>> {
    let mut select = transaction.prepare_cached("SELECT visits FROM positions WHERE (block, key) = (?, ?)")?;
    let bytes: Option<Vec<u8>> = select.query_row([block, key.cast_signed()], |row| row.get(0)).optional()?;
    let posting =
        |&[a, b, c, d]: &[u8; 4]| (slot_of(u16::from_le_bytes([a, b]).into()) as u16, u16::from_le_bytes([c, d]));
    Ok(bytes.unwrap_or_default().as_chunks().0.iter().map(posting).collect())
}

fn encode(postings: impl IntoIterator<Item = Posting>) -> Vec<u8> {
    postings.into_iter().flat_map(|(slot, mv)| [slot.to_le_bytes(), mv.to_le_bytes()]).flatten().collect()
}
