use riverrook_coach::{Judgement, Puzzle};
use riverrook_library::{Library, SavedReview};

use crate::{HOME, import, library};

fn save(library: &Library, plies: std::ops::Range<u32>) {
    let puzzle = |ply| Puzzle {
        ply,
        start_fen: String::new(),
        moves: vec!["e2e4".into(), "e7e5".into()],
        fen: format!("position {ply}"),
        played: "a2a3".into(),
        answer: "g1f3".into(),
        judgement: Judgement::Mistake,
    };
    let review = SavedReview { puzzles: plies.map(puzzle).collect(), ..SavedReview::default() };
    library.save_review(HOME, &library.get(HOME, 1).unwrap(), &review).unwrap();
}

#[test]
fn a_failed_puzzle_goes_behind_the_untried_and_before_the_solved() {
    let (library, _folder) = library();
    import(&library, "1. e4 *");
    save(&library, 0..4);
    for (puzzle, is_solved) in [(1, true), (2, false)] {
        library.attempt_exercise(HOME, library.exercise_of_puzzle(HOME, puzzle).unwrap().id, 0, is_solved).unwrap();
    }
    library.delete_puzzle(HOME, 3).unwrap();
    save(&library, 0..5);
    let found = library.puzzles(HOME, None, 10).unwrap();
    assert_eq!(Vec::from_iter(found.puzzles.iter().map(|puzzle| puzzle.id)), [4, 5, 2, 1]);
    assert_eq!((found.unsolved, found.solved), (3, 1));
}

#[test]
fn one_game_makes_only_so_many_puzzles() {
    let (library, _folder) = library();
    import(&library, "1. e4 *");
    save(&library, 0..150);
    assert_eq!(library.puzzles(HOME, None, 1).unwrap().unsolved, 100);
}
