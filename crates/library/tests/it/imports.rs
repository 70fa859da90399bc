//! Which games an import takes for the same, and what it keeps of those with faults.

use std::fs;

use riverrook_library::{FILE_NAME, Library};
use riverrook_rules::{Chess, Game};
use rusqlite::Connection;

use crate::{HOME, import, library, listed, record};

fn counts(library: &Library, file: &str) -> (u64, u64) {
    let imported = import(library, file);
    (imported.added, imported.duplicates)
}

#[test]
fn games_that_differ_in_their_titles_or_after_a_typo_are_different() {
    let (library, _folder) = library();
    let files = ["One\n1. e4 e5", "Two\n1. e4 e5", "1. e4 e5 2. Ke3 d5", "1. e4 e5 2. Ke3 d6", "1. e4 e5"];
    assert_eq!(files.map(|file| counts(&library, file)), [(1, 0); 5]);
    assert_eq!(files.map(|file| counts(&library, file)), [(0, 1); 5]);
    assert_eq!(counts(&library, &library.pgn(HOME, &[1, 2, 3, 4, 5]).unwrap()), (0, 5));
}

#[test]
fn the_unread_text_is_stored_and_listed() {
    let (library, _folder) = library();
    import(&library, "1. e4 (1. d9) e5 2. Ke3 {why} d5 1-0");
    assert_eq!(library.get(HOME, 1).unwrap().record.unread()[0].text, "Ke3 {why} d5");
    let listed = listed(&library).remove(0);
    assert_eq!(listed.unread[0].place(), "2. Ke3");
}

#[test]
fn a_file_imported_before_format_3_is_known_again_and_completed() {
    let roster = "[Event \"a\"]\n[Site \"b\"]\n[Date \"2020.01.01\"]\n";
    let tagged = format!("{roster}[WhiteElo \"1\"]\n[ECO \"B00\"]\n\n1. d4 {{{}}} *\n\n", "long ".repeat(30).trim());
    // What format 2 held of the three games below.
    let folder = tempfile::tempdir().unwrap();
    let file = Connection::open(folder.path().join(FILE_NAME)).unwrap();
    let schema = [include_str!("../../src/migrations/1.sql"), include_str!("../../src/migrations/2.sql")].concat();
    file.execute_batch(&format!("{schema} PRAGMA application_id = 0x5276526b; PRAGMA user_version = 2")).unwrap();
    for pgn in [tagged.as_str(), "1. e4 e5 *", "1. c4 *"] {
        let fen = record(pgn).into_game::<Chess>().unwrap().final_position().fen();
        file.execute("INSERT INTO games VALUES (NULL, '', 0, 0, 'listed', 'chess', '*', NULL, '', '', 0)", []).unwrap();
        let insert = "INSERT INTO records (white, black, plies, final_fen, pgn) VALUES ('', '', 1, ?, ?)";
        file.execute(insert, [&fen, pgn]).unwrap();
    }

    let library = Library::open(folder.path()).unwrap();
    assert_eq!(counts(&library, &tagged.replace("B00", "B01")), (1, 0));
    assert_eq!(counts(&library, &tagged.replace("[ECO", "[Round \"2\"][ECO")), (1, 0));
    let original = format!("{tagged}1. e4 e5 2. Ke3 d5 *\nMy title\n1. c4 *");
    assert_eq!([counts(&library, &original), counts(&library, &original)], [(0, 3); 2]);
    assert_eq!(library.get(HOME, 2).unwrap().record.unread()[0].text, "Ke3 d5");
    assert_eq!(counts(&library, "1. e4 e5 2. Ke3 d6 *\nAnother title\n1. c4 *"), (2, 0));
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_released_library_finds_its_own_games_again_and_keeps_their_reviews() {
    let released = riverrook_testdata::path("../released/c5c61a1/library");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE_NAME), fs::read(released.join(FILE_NAME)).unwrap()).unwrap();
    let library = Library::open(folder.path()).unwrap();
    let listed = || listed(&library);
    let before = listed();
    assert!(before.iter().any(|game| game.accuracy.is_some()));
    assert_eq!(counts(&library, &library.pgn(HOME, &[1, 2, 3, 4]).unwrap()), (0, 4));
    assert_eq!(listed(), before);
}
