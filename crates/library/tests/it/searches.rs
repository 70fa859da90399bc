use riverrook_library::{Filter, Order, Page, Sort};
use riverrook_rules::Color;

use crate::{HOME, found, import, import_as, library, reaching};

fn with_text(words: &str) -> Filter {
    Filter { text: Some(words.into()), ..Filter::default() }
}

#[test]
fn words_are_found_as_people_type_them() {
    let (library, _folder) = library();
    let games = "[Red \"吕  钦\"][Black \"胡榮華\"][Event \"五羊杯\"] 1. C2=5 *\n\n\
                 [White \"O'Kelly\"][Black \"Tal\"][Title \"King's hunt\"] 1. e4 *";
    import_as(&library, HOME, &[("Classics/old games.pgn", games)]);
    let player = |words: &str, side| found(&library, &Filter { player: Some(words.into()), side, ..Filter::default() });
    assert_eq!([player("吕钦", None), player("胡荣华 吕钦", None), player("o’kelly", None)], [[1], [1], [2]]);
    assert_eq!([player("tal", Some(Color::Black)), player("tal", Some(Color::White))], [vec![2], vec![]]);
    for (words, ids) in
        [("羊杯", vec![1]), ("hunt king’s classics", vec![2]), ("games.pgn", vec![1, 2]), ("tal", vec![])]
    {
        assert_eq!(found(&library, &with_text(words)), ids, "{words}");
    }
}

#[test]
fn titles_sort_by_their_numbers_and_those_without_come_last() {
    let (library, _folder) = library();
    import(&library, "[Title \"No. 10\"] 1. e4 *\n\n[Event \"e\"] 1. d4 *\n\n[Title \"no. 9\"] 1. c4 *");
    let order = |reverse| Order { sort: Sort::Title, reverse };
    let sorted = |reverse| library.find(HOME, &Filter::default(), Page::all(order(reverse))).unwrap();
    assert_eq!([sorted(false), sorted(true)], [[3, 1, 2], [1, 3, 2]]);
    let around = library.neighbours(HOME, &Filter::default(), order(false), 1).unwrap();
    assert_eq!((around.previous, around.place, around.next, around.total), (Some(3), Some(2), Some(2), 3));
}

/// The first 1,023 games are a full block, which is searched in the catalogue.
#[test]
fn a_full_block_follows_every_change() {
    let (library, _folder) = library();
    import(&library, String::from_iter((1..=1030).map(|number| format!("[Event \"no{number}.\"] 1. e4 *\n\n"))));
    assert_eq!([found(&library, &with_text("no7.")), found(&library, &with_text("no1027"))], [[7], [1027]]);
    library.delete(HOME, &[7]).unwrap();
    library.save(HOME, &library.get(HOME, 8).unwrap(), &crate::record("[Event \"no7.\"] 1. d4 *")).unwrap();
    assert_eq!([found(&library, &with_text("no7.")), found(&library, &reaching("d4"))], [[8], [8]]);
    assert_eq!(found(&library, &reaching("e4")).len(), 1028);
    let best = library.create_collection(HOME, None, "Best").unwrap();
    library.move_games(HOME, &[9], Some(best), false).unwrap();
    assert_eq!(found(&library, &with_text("best")), [9]);
    library.move_games(HOME, &[9], None, false).unwrap();
    assert!(found(&library, &with_text("best")).is_empty());
}

#[test]
fn the_words_of_a_search_may_name_players() {
    let with_words = |words: &str| Filter { words: Some(words.into()), ..Filter::default() };
    let (library, _folder) = library();
    import(
        &library,
        "[White \"吕  钦\"] [Black \"胡榮華\"] [Event \"五羊杯\"] 1. e4 *\n\n[Title \"吕钦讲棋\"] 1. d4 *",
    );
    assert_eq!(found(&library, &with_words("吕钦")), [1, 2]);
    assert_eq!(found(&library, &with_words("胡荣华 五羊")), [1]);
}
