use riverrook_coach::{Coach, review};
use riverrook_rules::{Chess, Game, History, Notate};

use crate::{quick, record};

fn coach() -> Coach {
    Coach { settings: quick(), ..Coach::default() }
}

fn at(fen: &str) -> History<Chess> {
    History::new(Chess::from_fen(fen).unwrap())
}

#[test]
fn any_move_that_is_as_good_is_accepted_and_a_worse_one_refuted() {
    let history = at("6k1/5ppp/8/3q4/8/2N1N3/5PPP/6K1 w");
    let judge = |text| coach().judge(&history, history.position().read_move(text).unwrap(), None).unwrap();
    assert!(judge("Ncxd5").good && judge("Nexd5").good);
    let wrong = judge("h3");
    assert!(!wrong.good && !wrong.refutation.is_empty() && wrong.motifs.contains(&"misses-capture"));
    assert!(!wrong.explanation.unwrap().contains("xd5"));

    let answer = history.position().read_move("h3").unwrap();
    assert!(coach().judge(&history, answer, Some(answer)).unwrap().good);
}

#[test]
fn a_hint_gives_the_idea_without_the_move() {
    for (fen, idea) in [
        ("q3k3/7p/8/3N4/8/8/PP5P/4K3 w", "Look for a fork: one piece attacking two."),
        ("6k1/5ppp/8/3q4/8/2N5/5PPP/6K1 w", "Something is not defended well enough."),
        ("r5k1/5ppp/8/8/8/8/5PPP/7K w", "Your opponent threatens mate."),
        ("rnbqkbnr/pppp1ppp/8/8/4p3/3P1N2/PPP1PPPP/RNBQKB1R w", "Something is not defended well enough."),
        ("rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR b", "One of your pieces is in danger."),
    ] {
        assert_eq!(coach().hint(&at(fen)).unwrap().idea, idea, "{fen}");
    }
    assert!(coach().hint(&at("R5k1/5ppp/8/8/8/8/8/7K b")).is_none());
}

#[test]
fn every_mistake_is_a_puzzle_however_many_moves_are_good() {
    let answers = |fen| {
        let review = review(&record(&format!("[FEN \"{fen}\"]\n\n1. h3")), &quick());
        Vec::from_iter(review.puzzles(&riverrook_rules::Color::ALL).into_iter().map(|puzzle| puzzle.answer))
    };
    assert_eq!(answers("6k1/5ppp/8/3q4/8/2N5/5PPP/6K1 w - - 0 1"), ["c3d5"]);
    assert!(answers("6k1/5ppp/8/3q4/8/2N1N3/5PPP/6K1 w - - 0 1")[0].ends_with("d5"));
}

#[test]
fn a_slower_mate_is_accepted_and_called_so() {
    let history = at("7k/8/8/8/8/8/1R6/R5K1 w");
    let judge = |text| Coach::default().judge(&history, history.position().read_move(text).unwrap(), None).unwrap();
    assert_eq!(judge("Rb7").explanation, None);
    let slower = judge("Rb6");
    assert!(slower.good);
    assert_eq!(slower.explanation.unwrap(), "This mates too, but more slowly: there is a mate in 2.");
}
