//! Opens the file, brings its schema up to date, and hands out connections.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use parking_lot::{Mutex, MutexGuard};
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
pub(crate) const FULL_CHECK_BYTES: u64 = 32 << 20;
const CACHED_STATEMENTS: usize = 64;

#[derive(Debug)]
pub(crate) struct Database {
    path: PathBuf,
    /// `None` in a library that is absent.
    writer: Option<Mutex<Connection>>,
    /// `None` where the writer is the only connection.
    idle_readers: Option<Mutex<Vec<Connection>>>,
    pub was_missed: AtomicBool,
    /// Once damage is seen nothing more is written, so that what is left can still be rescued.
    damaged: AtomicBool,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut writer = connect(path)?;
            let version = version(&writer.transaction()?, path)?;
            check_file(&writer, path)?;
            use_write_ahead_log(&writer)?;
            prepare(writer, version, path)
        };
        let writer = open().map_err(|error: Error| error.explain(path))?;
        Ok(Self { idle_readers: Some(Mutex::default()), ..Self::with(Some(writer), path) })
    }

    /// Uses nothing but `connection`, for a file that nobody else has open.
    pub fn alone(mut connection: Connection, path: &Path) -> Result<Self> {
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        let version = version(&connection.transaction()?, path)?;
        Ok(Self::with(Some(prepare(connection, version, path)?), path))
    }

    pub fn with(writer: Option<Connection>, path: &Path) -> Self {
        let writer = writer.map(Mutex::new);
        Self { path: path.into(), writer, idle_readers: None, was_missed: false.into(), damaged: false.into() }
    }

    pub fn writer(&self) -> Result<MutexGuard<'_, Connection>> {
        self.was_missed.fetch_or(self.writer.is_none(), Ordering::Relaxed);
        self.writer.as_ref().map(Mutex::lock).ok_or(Error::Absent)
    }

    /// Runs `query` on one snapshot. A reader never waits for a writer.
    pub fn read<T>(&self, query: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.explained(|| {
            let (mut writer, mut own) = (None, None);
            let reader = match &self.idle_readers {
                Some(idle) => {
                    let idle = idle.lock().pop();
                    own.insert(idle.map_or_else(|| connect(&self.path), Ok)?)
                }
                None => &mut **writer.insert(self.writer()?),
            };
            let result = query(&reader.transaction()?);
            if let Some(idle) = &self.idle_readers {
                idle.lock().extend(own);
            }
            result
        })
    }

    /// Runs `change` as one transaction, which is on disk when this returns.
    pub fn write<T>(&self, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        if self.damaged.load(Ordering::Relaxed) {
            return Err(Error::Damaged { path: self.path.clone(), cause: "it failed an earlier read".into() });
        }
        self.explained(|| {
            let mut writer = self.writer()?;
            let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // A later release may have upgraded the file since this process opened it.
            version(&transaction, &self.path)?;
            let value = change(&transaction)?;
            catalogue::refresh(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
    }

    pub fn explained<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = work().map_err(|error| error.explain(&self.path));
        self.damaged.fetch_or(matches!(result, Err(Error::Damaged { .. })), Ordering::Relaxed);
        result
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

fn prepare(mut writer: Connection, version: usize, path: &Path) -> Result<Connection> {
    writer.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -16384;
         PRAGMA journal_size_limit = 16777216;",
    )?;
    if version < MIGRATIONS.len() {
        migrate(&mut writer, path)?;
    }
    Ok(writer)
}

/// The schema's version, if this program may write to the file. An empty file has version 0.
pub(crate) fn version(transaction: &Transaction, path: &Path) -> Result<usize> {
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

fn check_file(connection: &Connection, path: &Path) -> Result<()> {
    match fs::metadata(path).map_or(0, |file| file.len()) {
        // SQLite takes a file of one byte for an empty one.
        1 => Err(Error::Foreign { path: path.into() }),
        ..=FULL_CHECK_BYTES => check_pages(connection, path),
        _ => Ok(()),
    }
}

pub(crate) fn check_pages(connection: &Connection, path: &Path) -> Result<()> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    match verdict.lines().last() {
        Some("ok") => Ok(()),
        None => Err(Error::Foreign { path: path.into() }),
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
        database.writer().unwrap().pragma_update(None, "max_page_count", 80).unwrap();
        let store = |bytes: u32| {
            let sql = format!("CREATE TABLE filler (bytes); INSERT INTO filler VALUES (zeroblob({bytes}))");
            database.write(|transaction| Ok(transaction.execute_batch(&sql)?))
        };
        assert!(matches!(store(1 << 20), Err(Error::DiskFull { .. })));
        store(1).unwrap();
    }
}
