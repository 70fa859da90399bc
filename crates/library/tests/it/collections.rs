use riverrook_library::{Error, Filter, FormerPlaces, Library, Membership, Order, Owner, Page, Sort};

use crate::{HOME, found, import, import_as, library, listed, record};

const BOOK: [(&str, &str); 3] =
    [("Book/2.pgn", "1. e4 *"), ("Book/Endings/a.pgn", "1. e4 *"), ("Book/Games.pgn", "1. d4 *\n\n1. c4 *")];

fn tree(library: &Library) -> Vec<(String, u64)> {
    library.collections(HOME).unwrap().into_iter().map(|it| (it.path, it.games)).collect()
}

fn id(library: &Library, name: &str) -> i64 {
    library.collections_named(HOME, name).unwrap()[0]
}

fn in_order(library: &Library, name: &str) -> Vec<i64> {
    let filter = Filter { collections: vec![id(library, name)], ..Filter::default() };
    library.find(HOME, &filter, Page::all(Order { sort: Sort::Place, reverse: false })).unwrap()
}

#[test]
fn a_folder_keeps_its_tree_and_its_order_even_where_a_game_was_here_before() {
    let (library, _folder) = library();
    import(&library, "1. c4 *");
    assert_eq!(import_as(&library, HOME, &BOOK).added, 3);
    assert_eq!(tree(&library), [("Book".into(), 4), ("Book/Endings".into(), 1), ("Book/Games".into(), 2)]);
    assert_eq!(in_order(&library, "book"), [2, 3, 4, 1]);
    assert_eq!(in_order(&library, "Games.pgn"), [4, 1]);
    assert_eq!((import_as(&library, HOME, &BOOK).duplicates, tree(&library).len()), (4, 3));
}

#[test]
fn problems_with_the_same_moves_are_told_apart_by_their_files_names() {
    let (library, _folder) = library();
    import_as(&library, HOME, &BOOK[..2]);
    let titles =
        Vec::from_iter(listed(&library).into_iter().map(|game| (game.title.unwrap(), game.collection.unwrap())));
    assert_eq!(titles, [("2".into(), "Book".into()), ("a".into(), "Book/Endings".into())]);
    assert_eq!(import(&library, library.pgn(HOME, &[1, 2]).unwrap()).duplicates, 2);
}

#[test]
fn deleting_a_collection_spares_what_is_kept_elsewhere_and_can_be_undone() {
    let (library, _folder) = library();
    import_as(&library, HOME, &BOOK);
    let (book, played) = (id(&library, "Book"), library.create(HOME, record("1. g3 *"), "{}".into()).unwrap().id);
    let kept = library.create_collection(HOME, None, "Kept").unwrap();
    library.move_games(HOME, &[played], Some(book), false).unwrap();
    library.move_games(HOME, &[2], Some(kept), true).unwrap();
    library.delete(HOME, &[4]).unwrap();

    assert_eq!(library.delete_collection(HOME, book).unwrap(), [1, 3]);
    assert_eq!((found(&library, &Filter::default()), tree(&library)), (vec![2, played], vec![("Kept".into(), 1)]));
    library.restore_collection(HOME, book).unwrap();
    assert_eq!(in_order(&library, "Book"), [1, 2, 3, played]);
}

#[test]
fn a_change_that_would_break_the_tree_is_refused() {
    let (library, _folder) = library();
    import_as(&library, HOME, &BOOK);
    let (book, endings) = (id(&library, "Book"), id(&library, "Endings"));
    assert!(matches!(library.place_collection(HOME, book, Some(endings), "Book"), Err(Error::Refused(_))));
    assert!(matches!(library.place_collection(HOME, endings, Some(book), "Games"), Err(Error::NameTaken(_))));
    assert!(matches!(library.create_collection(HOME, None, " "), Err(Error::Refused(_))));
    library.place_collection(HOME, endings, None, "Studies").unwrap();
    assert_eq!(tree(&library), [("Book".into(), 3), ("Book/Games".into(), 2), ("Studies".into(), 1)]);
}

#[test]
fn another_owners_collections_do_not_exist() {
    let (library, _folder) = library();
    import_as(&library, HOME, &BOOK);
    let (visitor, book) = (&Owner::visitor("secret", 9), id(&library, "Book"));
    let own = import_as(&library, visitor, &BOOK[..1]).first.unwrap();
    assert_eq!(Vec::from_iter(library.collections(visitor).unwrap().iter().map(|it| it.games)), [1]);
    let search =
        library.find(visitor, &Filter { collections: vec![book], ..Filter::default() }, Page::all(Order::default()));
    let refusals = [
        search.map(drop),
        library.move_games(visitor, &[own], Some(book), true).map(drop),
        library.delete_collection(visitor, book).map(drop),
        library.restore_collection(visitor, book).map(drop),
        library.create_collection(visitor, Some(book), "mine").map(drop),
        library.add(visitor, &record("1. a3 *"), Some(book)).map(drop),
    ];
    assert!(refusals.iter().all(|it| matches!(it, Err(Error::NoCollection(_)))), "{refusals:?}");
}

#[test]
fn a_collection_whose_name_was_taken_comes_back_under_another() {
    let (library, _folder) = library();
    import_as(&library, HOME, &BOOK[..1]);
    let book = id(&library, "Book");
    library.delete_collection(HOME, book).unwrap();
    library.create_collection(HOME, None, "Book").unwrap();
    for _ in 0..2 {
        library.restore_collection(HOME, book).unwrap();
        assert_eq!(tree(&library), [("Book".into(), 0), ("Book (2)".into(), 1)]);
    }
}

#[test]
fn a_move_is_undone_to_the_same_places() {
    let (library, _folder) = library();
    import_as(&library, HOME, &BOOK);
    let class = library.create_collection(HOME, None, "Class").unwrap();
    let before = tree(&library);
    for (to, stay) in [(Some(class), false), (Some(class), true), (None, false)] {
        let former = library.move_games(HOME, &[4, 1, 3, 1], to, stay).unwrap();
        library.move_games_back(HOME, &former).unwrap();
        assert_eq!((tree(&library), in_order(&library, "Book")), (before.clone(), vec![1, 2, 3, 4]));
    }
}

#[test]
fn undoing_a_move_reaches_nothing_of_another_owner() {
    let (library, _folder) = library();
    import_as(&library, HOME, &BOOK);
    let (visitor, book) = (&Owner::visitor("secret", 9), id(&library, "Book"));
    let own = import_as(&library, visitor, &BOOK[..1]).first.unwrap();
    let shelf = library.collections(visitor).unwrap()[0].id;
    let put = |game, collection| {
        let memberships = vec![Membership { game, collection, place: i64::MAX }];
        library.move_games_back(visitor, &FormerPlaces { games: vec![own], memberships })
    };
    assert!(put(1, shelf).is_err());
    put(own, book).unwrap();
    put(own, shelf).unwrap();
    let places = library.move_games(visitor, &[own], None, true).unwrap().memberships;
    assert_eq!(Vec::from_iter(places.iter().map(|it| (it.collection, it.place))), [(shelf, 5)]);
}

#[test]
fn chinese_numbers_order_collections_and_titles() {
    let (library, _folder) = library();
    let files = ["卷十/第十一局.pgn", "卷三/第三局.pgn", "卷二/第二局.pgn"].map(|path| (path, "1. e4 *"));
    import_as(&library, HOME, &files);
    assert_eq!(Vec::from_iter(tree(&library).into_iter().map(|it| it.0)), ["卷二", "卷三", "卷十"]);
    let by_title = Page::all(Order { sort: Sort::Title, reverse: false });
    assert_eq!(library.find(HOME, &Filter::default(), by_title).unwrap(), [3, 2, 1]);
}
