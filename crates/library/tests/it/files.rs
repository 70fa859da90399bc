use std::path::Path;
use std::{fs, thread};

use riverrook_library::{Error, FILE_NAME, Library};
use rusqlite::Connection;

use crate::{HOME, import, library, listed};

/// What opening says of a library that `spoil` has been at. The file must be left exactly so.
fn refusal(spoil: impl FnOnce(&Path)) -> Error {
    let (library, folder) = library();
    import(&library, "1. e4 e5 *\n\n".repeat(100));
    drop(library);
    let path = folder.path().join(FILE_NAME);
    spoil(&path);
    let before = fs::read(&path).unwrap();
    let error = Library::open(folder.path()).unwrap_err();
    assert!(fs::read(&path).unwrap() == before, "the file was changed: {error}");
    error
}

fn edit(change: impl FnOnce(&mut Vec<u8>)) -> impl FnOnce(&Path) {
    |path| {
        let mut bytes = fs::read(path).unwrap();
        change(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
}

fn sql(sql: &str) -> impl FnOnce(&Path) {
    |path| Connection::open(path).unwrap().execute_batch(sql).unwrap()
}

#[test]
fn a_damaged_newer_or_foreign_file_is_refused_and_left_alone() {
    assert!(matches!(refusal(edit(|bytes| bytes.truncate(bytes.len() / 2))), Error::Damaged { .. }));
    assert!(matches!(refusal(edit(|bytes| bytes[40_000..50_000].fill(0xAA))), Error::Damaged { .. }));
    assert!(matches!(refusal(edit(|bytes| bytes[..100].fill(0))), Error::Foreign { .. }));
    assert!(matches!(refusal(edit(|bytes| bytes.truncate(1))), Error::Foreign { .. }));
    assert!(matches!(refusal(sql("PRAGMA user_version = 99")), Error::Newer { version: 99, .. }));
    let another_programs = sql("PRAGMA journal_mode = DELETE; PRAGMA application_id = 0; PRAGMA user_version = 0");
    assert!(matches!(refusal(another_programs), Error::Foreign { .. }));
}

#[test]
fn a_library_upgraded_by_another_process_is_no_longer_written_to() {
    let (library, folder) = library();
    import(&library, "1. e4 *");
    sql("PRAGMA user_version = 99")(&folder.path().join(FILE_NAME));
    assert!(matches!(library.delete(HOME, &[1]), Err(Error::Newer { .. })));
}

#[test]
fn a_record_that_reads_only_in_part_is_refused() {
    let (library, folder) = library();
    import(&library, "1. e4 e5 2. Nf3 *");
    sql("UPDATE records SET pgn = replace(pgn, 'e5', 'e3')")(&folder.path().join(FILE_NAME));
    assert!(matches!(library.get(HOME, 1), Err(Error::Unreadable { id: 1, .. })));
}

#[test]
fn many_may_make_the_same_library_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    thread::scope(|scope| {
        for file in 'a'..='h' {
            scope.spawn(move || import(&Library::open(path).unwrap(), format!("1. {file}4 *")));
        }
    });
    assert_eq!(listed(&Library::open(path).unwrap()).len(), 8);
}
