use std::fs;

use riverrook_library::{Error, FILE_NAME, Filter, Order, Page};
use riverrook_records::{ReadOptions, read_all};
use rusqlite::Connection;

use crate::{HOME, found, import, library, reaching, record};

#[test]
#[ignore = "reads ../shared/data"]
fn every_public_record_comes_back_as_it_went_in() {
    let mut games = 0;
    for folder in ["chess/records", "xiangqi/records"] {
        let folder = riverrook_testdata::path(folder);
        for entry in fs::read_dir(folder).unwrap() {
            let (path, (library, _folder)) = (entry.as_ref().unwrap().path(), library());
            let file = fs::read(&path).unwrap();
            let Ok(read) = read_all(&file[..], ReadOptions::default()) else { continue };
            assert_eq!(import(&library, &file).added, read.records.len() as u64, "{path:?}");
            for (id, record) in (1..).zip(&read.records) {
                assert_eq!(library.get(HOME, id).unwrap().record.to_pgn(None), record.to_pgn(None), "{path:?}");
                games += 1;
            }
        }
    }
    assert!(games > 500, "{games}");
}

#[test]
fn names_openings_and_partial_dates_are_found() {
    let (library, _folder) = library();
    import(&library, "[White \"Lê, Quang Liêm\"]\n[Black \"Łukasz\"]\n[Date \"2019.05.17\"]\n\n1. e4 c5 *");
    import(&library, "[White \"100%\"]\n[Date \"2019.??.??\"]\n\n1. d4 *");
    import(&library, "[Red \"许银川\"]\n\n1. 炮二平五 *");
    let found = |filter| crate::found(&library, &filter);
    for (words, ids) in [("quang liem le", &[1][..]), ("LUKASZ", &[1]), ("银川", &[3]), ("%", &[2]), ("_", &[])] {
        assert_eq!(found(Filter { player: Some(words.into()), ..Filter::default() }), ids, "{words}");
    }
    for (words, id) in [("sicilian", 1), ("b20", 1), ("中炮", 3)] {
        assert_eq!(found(Filter { opening: Some(words.into()), ..Filter::default() }), [id], "{words}");
    }
    let between = |from: &str, to: &str| Filter { from: from.parse().ok(), to: to.parse().ok(), ..Filter::default() };
    assert_eq!(found(between("2019-05-17", "2019-05")), [1, 2]);
    assert_eq!(found(between("2019-06", "2019")), [2]);
    assert!(found(between("2020", "")).is_empty());
}

#[test]
fn a_position_is_found_by_any_move_order_in_every_block_and_page() {
    let (library, _folder) = library();
    let hundred = format!("1. Nf3 d5 2. d4 *\n\n{}", "1. e4 *\n\n".repeat(99));
    import(&library, hundred.repeat(22));
    let (filter, mut before, mut ids) = (reaching("d4 d5 Nf3"), None, Vec::new());
    loop {
        let page = library.search(HOME, &filter, Page { before, limit: 11, ..Page::all(Order::LATEST_FIRST) }).unwrap();
        assert_eq!((page.total, page.games.len()), (22, 11));
        ids.extend(page.games.iter().map(|game| game.id));
        before = page.next;
        if before.is_none() {
            break;
        }
    }
    assert_eq!(ids, Vec::from_iter((0..22).rev().map(|hundreds| 100 * hundreds + 1)));
}

#[test]
fn an_update_keeps_the_index_true_and_never_overwrites_another() {
    let (library, _folder) = library();
    let new = library.create(HOME, record("[Event \"x\"]\n\n*"), "{}".into()).unwrap();
    assert!(found(&library, &Filter::default()).is_empty());
    let moved = library.update(HOME, &new, record("1. e4 e5 *"), "{}".into()).unwrap();
    assert!(matches!(library.update(HOME, &new, record("1. d4 *"), "{}".into()), Err(Error::Stale(1))));
    library.update(HOME, &moved, record("1. e4 c5 *"), "{}".into()).unwrap();
    let counts = ["e4", "e4 c5", "e4 e5", "d4"].map(|moves| found(&library, &reaching(moves)).len());
    assert_eq!(counts, [1, 1, 0, 0]);
}

#[test]
fn only_games_deleted_or_unstarted_for_a_month_are_purged() {
    let (library, folder) = library();
    import(&library, "1. e4 *\n\n1. d4 *\n\n1. c4 *");
    library.create(HOME, record("[Event \"x\"]\n\n*"), "{}".into()).unwrap();
    library.delete(HOME, &[2]).unwrap();
    let file = Connection::open(folder.path().join(FILE_NAME)).unwrap();
    file.execute("UPDATE games SET changed_at = changed_at - 31 * 86400", []).unwrap();
    library.delete(HOME, &[3]).unwrap();
    for table in ["games", "records"] {
        let sql = format!("SELECT group_concat(id) FROM (SELECT DISTINCT id FROM {table} ORDER BY id)");
        assert_eq!(file.query_row(&sql, [], |row| row.get::<_, String>(0)).unwrap(), "1,3");
    }
    // The start, with two games, and the position after each one's move.
    let sql = "SELECT group_concat(length(visits) / 4 ORDER BY length(visits)) FROM positions";
    assert_eq!(file.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap(), "1,1,2");
}
