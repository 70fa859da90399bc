use riverrook_library::training::Source;
use riverrook_library::{Library, Owner};
use riverrook_rules::Color;

use crate::{HOME, import_as, library};

fn read_whole(library: &Library, owner: &Owner) -> usize {
    let calls = (1..).find(|_| library.read_decks(owner, None).unwrap() == 0);
    calls.unwrap()
}

#[test]
fn a_large_deck_is_read_in_several_calls_and_keeps_its_order() {
    let (library, _folder) = library();
    let padding = "words ".repeat(1000);
    let problem =
        |n| format!("[Title \"{n}\"]\n[FEN \"7k/8/8/8/8/8/R7/1R4K1 w - - 0 1\"]\n\n{{{padding}}} 1. Ra7 *\n\n");
    import_as(&library, HOME, &[("book.pgn", String::from_iter((0..100).map(problem)))]);
    library.add_deck(HOME, Source::Collection(1), None).unwrap();
    assert!(read_whole(&library, HOME) > 1);
    let games = Vec::from_iter(library.exercises(HOME).unwrap().iter().map(|it| it.exercise.subject));
    assert_eq!(games, Vec::from_iter(1..=100));
    assert_eq!(read_whole(&library, HOME), 1);
}

#[test]
fn only_the_first_attempt_of_a_day_moves_the_schedule() {
    let (library, _folder) = library();
    import_as(&library, HOME, &[("line.pgn", "1. e4 *")]);
    library.add_deck(HOME, Source::Game(1), Some(Color::White)).unwrap();
    read_whole(&library, HOME);
    let attempt = |day, is_solved| library.attempt_exercise(HOME, 1, day, is_solved).unwrap().memory.unwrap();
    let first = attempt(100, true);
    // The upgrade gives a solved puzzle these values too.
    assert_eq!((first.due(), first.stability, (first.difficulty * 1e4).round()), (103, 3.1262, 53146.0));
    assert_eq!([attempt(100, false).due(), attempt(100, true).due(), attempt(99, true).due()], [100, 103, 103]);
    assert!(attempt(103, true).due() > 110);
    let days = Vec::from_iter(library.training_days(HOME).unwrap().iter().map(|it| (it.day, it.tried, it.solved)));
    assert_eq!(days, [(103, 1, 1), (100, 1, 1)]);
}
