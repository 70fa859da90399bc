use riverrook_library::{Error, Library};

use crate::{HOME, found, import, library, reaching, record};

fn save(library: &Library, pgn: &str) {
    library.save(HOME, &library.get(HOME, 1).unwrap(), &record(pgn)).unwrap();
}

fn versions(library: &Library) -> Vec<i64> {
    library.versions(HOME, 1).unwrap().iter().map(|version| version.revision).collect()
}

#[test]
fn what_a_save_replaces_can_be_brought_back_and_is_not_imported_again() {
    let (library, _folder) = library();
    import(&library, "1. e4 e5 *");
    let first = library.get(HOME, 1).unwrap();
    save(&library, "1. d4 {better} *");
    save(&library, "1. d4 {better} *");
    assert!(matches!(library.save(HOME, &first, &record("1. c4 *")), Err(Error::Stale(1))));
    assert_eq!((versions(&library), import(&library, "1. e4 e5 *").duplicates), (vec![0], 1));
    assert_eq!([found(&library, &reaching("e4")), found(&library, &reaching("d4"))], [vec![], vec![1]]);

    library.revert(HOME, &library.get(HOME, 1).unwrap(), 0).unwrap();
    assert_eq!((found(&library, &reaching("e4 e5")), versions(&library)), (vec![1], vec![1, 0]));
}

#[test]
fn a_played_game_can_be_resumed_while_its_moves_are_its_own() {
    let (library, _folder) = library();
    library.create(HOME, record("1. e4 e5 *"), "{}".into()).unwrap();
    let can_resume = || library.get(HOME, 1).unwrap().session.is_some();
    save(&library, "1. e4 {first} e5 (1... c5) *");
    assert!(can_resume());
    save(&library, "1. e4 c5 *");
    assert!(!can_resume());
    library.revert(HOME, &library.get(HOME, 1).unwrap(), 1).unwrap();
    assert!(can_resume());
}

#[test]
fn the_first_version_and_the_latest_fifty_are_kept() {
    let (library, _folder) = library();
    import(&library, "1. e4 *");
    (0..53).for_each(|number| save(&library, &format!("1. e4 {{{number}}} *")));
    assert_eq!(versions(&library), Vec::from_iter((3..53).rev().chain([0])));
}
