mod files;
mod games;
mod imports;
mod puzzles;

use riverrook_library::{Filter, Imported, Library, Owner};
use riverrook_records::{AnyRecord, ReadOptions, Reader, read_all};
use riverrook_rules::{Chess, Game, Notate};
use tempfile::TempDir;

const HOME: &Owner = &Owner::home();

fn library() -> (Library, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Library::open(folder.path()).unwrap(), folder)
}

fn import(library: &Library, file: impl AsRef<[u8]>) -> Imported {
    let mut imported = Imported::default();
    library.import(HOME, Reader::new(file.as_ref(), ReadOptions::default()), &mut imported, drop).unwrap();
    imported
}

fn record(pgn: &str) -> AnyRecord {
    read_all(pgn.as_bytes(), ReadOptions::default()).unwrap().records.remove(0)
}

fn reaching(moves: &str) -> Filter {
    let play = |position: Chess, text| position.after(position.read_move(text).unwrap());
    Filter { position: Some(moves.split(' ').fold(Chess::start(), play).key()), ..Filter::default() }
}
