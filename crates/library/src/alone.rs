//! A library with a single connection, as a browser has it: in its storage, in memory, or for the moment not at all.
//!
//! The file is the same as on a computer, but has a rollback journal, since a write-ahead log needs shared memory.

use std::path::Path;
use std::sync::atomic::Ordering;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, MAIN_DB};

use crate::database::{Database, FULL_CHECK_BYTES, check_pages, version};
use crate::{Error, FILE_NAME, Library, Result};

/// The two bytes of SQLite's header that are 2 with a write-ahead log, and 1 with a rollback journal.
const JOURNAL_BYTES: std::ops::Range<usize> = 18..20;

impl Library {
    /// Stands in while someone else has the file. Every use fails, and is noted.
    pub fn absent() -> Self {
        Self { database: Database::with(None, name()) }
    }

    /// Whether an absent library has been used since the last call.
    pub fn was_missed(&self) -> bool {
        self.database.was_missed.swap(false, Ordering::Relaxed)
    }

    /// Opens or makes a file that nobody else has open. Its pages are not [checked](Self::check).
    pub fn open_alone(path: &Path) -> Result<Self> {
        let open = || Database::alone(Connection::open(path)?, path);
        Ok(Self { database: open().map_err(|error| error.explain(path))? })
    }

    /// The library that a `file` holds, or a new one if the file is empty.
    pub fn in_memory(file: Vec<u8>) -> Result<Self> {
        let open = || Database::alone(connect_to_memory(file)?, name());
        Ok(Self { database: open().map_err(|error| error.explain(name()))? })
    }

    /// The same for a file from outside, which must be a library with every page sound.
    pub fn from_backup(file: Vec<u8>) -> Result<Self> {
        let open = || {
            let mut connection = connect_to_memory(file)?;
            if version(&connection.transaction()?, name())? == 0 {
                return Err(Error::Foreign { path: name().into() });
            }
            check_pages(&connection, name())?;
            Database::alone(connection, name())
        };
        Ok(Self { database: open().map_err(|error| error.explain(name()))? })
    }

    /// Looks for damage, unless the library is too large for that to be quick.
    pub fn check(&self) -> Result<()> {
        self.database.read(|transaction| {
            let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
            let bytes: i64 = transaction.query_row(size, [], |row| row.get(0))?;
            if bytes.cast_unsigned() > FULL_CHECK_BYTES { Ok(()) } else { check_pages(transaction, name()) }
        })
    }

    /// Whether it has been written to since it was opened.
    pub fn has_changed(&self) -> bool {
        self.database.writer().is_ok_and(|writer| writer.total_changes() > 0)
    }

    pub fn to_file(&self) -> Result<Vec<u8>> {
        self.database.explained(|| Ok(self.database.writer()?.serialize(MAIN_DB)?.to_vec()))
    }

    /// Takes on the whole content of `other`, in one transaction.
    pub fn replace_with(&self, other: &Self) -> Result<()> {
        self.database.explained(|| {
            let (from, mut to) = (other.database.writer()?, self.database.writer()?);
            match Backup::new(&from, &mut to)?.step(-1)? {
                StepResult::Done => Ok(()),
                _ => Err(Error::Refused("the library is in use".into())),
            }
        })
    }
}

fn name() -> &'static Path {
    Path::new(FILE_NAME)
}

fn connect_to_memory(mut file: Vec<u8>) -> Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    if let Some(journal) = file.get_mut(JOURNAL_BYTES) {
        journal.fill(1);
    }
    if !file.is_empty() {
        connection.deserialize_read_exact(MAIN_DB, &file[..], file.len(), false)?;
    }
    Ok(connection)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::Owner;

    const HOME: &Owner = &Owner::home();

    fn names(library: &Library) -> Vec<String> {
        library.collections(HOME).unwrap().into_iter().map(|collection| collection.name).collect()
    }

    fn file_with(collection: &str) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        Library::open(folder.path()).unwrap().create_collection(HOME, None, collection).unwrap();
        fs::read(folder.path().join(FILE_NAME)).unwrap()
    }

    #[test]
    fn a_computers_file_replaces_a_browsers_and_opens_on_a_computer_again() {
        let folder = tempfile::tempdir().unwrap();
        let browsers = Library::open_alone(&folder.path().join("browser")).unwrap();
        browsers.create_collection(HOME, None, "Old").unwrap();
        browsers.replace_with(&Library::from_backup(file_with("Studies")).unwrap()).unwrap();
        assert_eq!(names(&browsers), ["Studies"]);

        fs::write(folder.path().join(FILE_NAME), browsers.to_file().unwrap()).unwrap();
        assert_eq!(names(&Library::open(folder.path()).unwrap()), ["Studies"]);
    }

    #[test]
    fn only_a_whole_library_is_taken_as_a_backup() {
        let mut foreign = Connection::open_in_memory().unwrap();
        foreign.execute_batch("CREATE TABLE games (id)").unwrap();
        let (foreign, whole) = (foreign.serialize(MAIN_DB).unwrap().to_vec(), file_with("Studies"));
        let mut overwritten = whole.clone();
        overwritten[whole.len() / 2..].fill(0xff);
        for file in
            [Vec::new(), vec![0], b"1. e4 e5 ".repeat(99), foreign, whole[..whole.len() / 2].to_vec(), overwritten]
        {
            let refusal = Library::from_backup(file).unwrap_err();
            assert!(matches!(refusal, Error::Foreign { .. } | Error::Damaged { .. }), "{refusal}");
        }
    }

    #[test]
    fn an_absent_library_notes_each_use_once() {
        let library = Library::absent();
        assert!(!library.was_missed());
        assert!(matches!(library.collections(HOME), Err(Error::Absent)));
        assert!(library.was_missed() && !library.was_missed());
    }
}
