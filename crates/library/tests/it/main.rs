mod collections;
mod digests;
mod explorer;
mod files;
mod games;
mod imports;
mod puzzles;
mod searches;
mod training;
mod versions;

use riverrook_library::{Filter, GameSummary, Imported, Importer, Library, Order, Origin, Owner, Page};
use riverrook_records::{AnyRecord, ReadOptions, Reader, read_all};
use riverrook_rules::{Chess, Game, Notate};
use tempfile::TempDir;

const HOME: &Owner = &Owner::home();

fn library() -> (Library, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Library::open(folder.path()).unwrap(), folder)
}

fn import(library: &Library, file: impl AsRef<[u8]>) -> Imported {
    import_as(library, HOME, &[("", file)])
}

/// Each file has its path, such as `book/1.pgn`.
fn import_as(library: &Library, owner: &Owner, files: &[(&str, impl AsRef<[u8]>)]) -> Imported {
    let mut importer = Importer::new(library, owner);
    for (path, file) in files {
        let mut folders = Vec::from_iter(path.split_terminator('/').map(String::from));
        let origin = Origin { parent: None, file: folders.pop(), folders };
        importer.add_file(&origin, Reader::new(file.as_ref(), ReadOptions::default()), drop).unwrap();
    }
    importer.commit().unwrap();
    importer.imported()
}

fn found(library: &Library, filter: &Filter) -> Vec<i64> {
    library.find(HOME, filter, Page::all(Order::default())).unwrap()
}

fn listed(library: &Library) -> Vec<GameSummary> {
    library.search(HOME, &Filter::default(), Page::all(Order::default())).unwrap().games
}

fn record(pgn: &str) -> AnyRecord {
    read_all(pgn.as_bytes(), ReadOptions::default()).unwrap().records.remove(0)
}

fn reaching(moves: &str) -> Filter {
    let play = |position: Chess, text| position.after(position.read_move(text).unwrap());
    Filter { positions: vec![moves.split(' ').fold(Chess::start(), play).key()], ..Filter::default() }
}
