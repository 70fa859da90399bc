//! Works out again, from the stored records, all that searches use.

use rusqlite::Transaction;

use crate::catalogue::{self, BLOCK_GAMES};
use crate::games::parse;
use crate::row::Row;
use crate::{Result, positions};

pub(crate) fn reindex(transaction: &Transaction) -> Result<()> {
    transaction.execute("DELETE FROM positions", [])?;
    let mut select = transaction.prepare("SELECT id, pgn FROM records WHERE id > ? ORDER BY id LIMIT 1")?;
    let (mut last, mut visits) = (0, Vec::new());
    for count in 1.. {
        let Some((id, pgn)): Option<(i64, String)> =
            select.query([last])?.next()?.map(TryInto::try_into).transpose()?
        else {
            break;
        };
        last = id;
        // A record that cannot be read stays in the list, and says why when it is opened.
        if let Ok(record) = parse(&pgn) {
            let row = Row::new(&record);
            row.write_folded(transaction, id)?;
            let mut update = transaction.prepare_cached("UPDATE records SET title = ?, start_fen = ? WHERE id = ?")?;
            update.execute((&row.summary.title, &row.summary.start_fen, id))?;
            visits.extend(row.visits.into_iter().map(|visit| (visit, id)));
        }
        if count % BLOCK_GAMES == 0 {
            positions::add(transaction, std::mem::take(&mut visits))?;
        }
    }
    positions::add(transaction, visits)?;
    catalogue::refresh(transaction)
}
