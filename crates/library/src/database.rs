//! Opens the file, brings its schema up to date, and hands out connections.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};
use web_time::Instant;

use crate::reindex::reindex;
use crate::{Error, Result, catalogue};

/// Step `n` takes a library from version `n` to `n + 1`. A released step is never edited.
const MIGRATIONS: &[&[&str]] = &[
    &[include_str!("migrations/1.sql")],
    &[include_str!("migrations/2.sql")],
    &[
        include_str!("migrations/3/records.sql"),
        include_str!("migrations/3/digests.sql"),
        include_str!("migrations/3/collections.sql"),
        include_str!("migrations/3/search.sql"),
        include_str!("migrations/3/training.sql"),
    ],
];
/// "RvRk", which tells a library from another program's database.
const APPLICATION_ID: i32 = 0x5276_526b;
/// How long to wait for another process to finish its write.
const PATIENCE: Duration = Duration::from_secs(20);
/// Up to this size every page is checked on opening. Beyond it that would delay each start, so damage is found when met.
const FULL_CHECK_BYTES: u64 = 32 << 20;

#[derive(Debug)]
pub(crate) struct Database {
    path: PathBuf,
    writer: Mutex<Connection>,
    idle_readers: Mutex<Vec<Connection>>,
    /// Once damage is seen nothing more is written, so that what is left can still be rescued.
    damaged: AtomicBool,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut writer = connect(path)?;
            let version = version(&writer.transaction()?, path)?;
            check_pages(&writer, path)?;
            use_write_ahead_log(&writer)?;
            writer.execute_batch(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -16384;
                 PRAGMA journal_size_limit = 16777216;",
            )?;
            if version < MIGRATIONS.len() {
                migrate(&mut writer, path)?;
            }
            Ok(writer)
        };
        let writer = open().map_err(|error: Error| error.explain(path))?;
        Ok(Self { path: path.into(), writer: writer.into(), idle_readers: Mutex::default(), damaged: false.into() })
    }

    /// Runs `query` on one snapshot. A reader never waits for a writer.
    pub fn read<T>(&self, query: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.explained(|| {
            let idle = self.idle_readers.lock().pop();
            let mut reader = idle.map_or_else(|| connect(&self.path), Ok)?;
            let result = query(&reader.transaction()?);
            self.idle_readers.lock().push(reader);
            result
        })
    }

    /// Runs `change` as one transaction, which is on disk when this returns.
    pub fn write<T>(&self, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        if self.damaged.load(Ordering::Relaxed) {
            return Err(Error::Damaged { path: self.path.clone(), cause: "it failed an earlier read".into() });
        }
        self.explained(|| {
            let mut writer = self.writer.lock();
            let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // A later release may have upgraded the file since this process opened it.
            version(&transaction, &self.path)?;
            let value = change(&transaction)?;
            catalogue::refresh(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
    }

    fn explained<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = work().map_err(|error| error.explain(&self.path));
        self.damaged.fetch_or(matches!(result, Err(Error::Damaged { .. })), Ordering::Relaxed);
        result
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// The schema's version, if this program may write to the file. An empty file has version 0.
fn version(transaction: &Transaction, path: &Path) -> Result<usize> {
    let query = "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let (application, version, has_tables): (i32, i32, bool) =
        transaction.prepare_cached(query)?.query_row([], |row| row.try_into())?;
    match usize::try_from(version) {
        Ok(0) if application == 0 && !has_tables => Ok(0),
        Ok(version) if application == APPLICATION_ID && version <= MIGRATIONS.len() => Ok(version),
        Ok(version) if application == APPLICATION_ID => {
            Err(Error::Newer { path: path.into(), version, supported: MIGRATIONS.len() })
        }
        _ => Err(Error::Foreign { path: path.into() }),
    }
}

fn check_pages(connection: &Connection, path: &Path) -> Result<()> {
    let bytes = fs::metadata(path).map_or(0, |file| file.len());
    if bytes > FULL_CHECK_BYTES {
        return Ok(());
    }
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    match verdict.lines().last() {
        // SQLite takes a file of one byte for an empty one.
        Some("ok") if bytes != 1 => Ok(()),
        Some("ok") | None => Err(Error::Foreign { path: path.into() }),
        Some(cause) => Err(Error::Damaged { path: path.into(), cause: cause.into() }),
    }
}

/// SQLite does not wait for the lock that this needs, and two processes may be making the same new library.
fn use_write_ahead_log(connection: &Connection) -> Result<()> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < PATIENCE =>
            {
                thread::sleep(Duration::from_millis(5));
            }
            result => return Ok(result?),
        }
    }
}

fn migrate(connection: &mut Connection, path: &Path) -> Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Read again under the write lock, in case another process got here first.
    let steps = &MIGRATIONS[version(&transaction, path)?..];
    if steps.is_empty() {
        return Ok(());
    }
    steps.concat().into_iter().try_for_each(|sql| transaction.execute_batch(sql))?;
    reindex(&transaction)?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i32)?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_undoes_the_whole_change() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(&folder.path().join("library")).unwrap();
        database.writer.lock().pragma_update(None, "max_page_count", 80).unwrap();
        let store = |bytes: u32| {
            let sql = format!("CREATE TABLE filler (bytes); INSERT INTO filler VALUES (zeroblob({bytes}))");
            database.write(|transaction| Ok(transaction.execute_batch(&sql)?))
        };
        assert!(matches!(store(1 << 20), Err(Error::DiskFull { .. })));
        store(1).unwrap();
    }
}
