//! Draws are named only where they can be forced.

use super::*;

/// A case whose refutation is level.
fn drawn<G: EngineGame>(case: &str) -> String {
    let (history, mut step) = step::<G>(case);
    (step.before.score, step.after.score) = (Score::Cp(500), Score::Cp(0));
    Speaker::new(Language::En, None).explain(&Explanation::new(&history, &step))
}

#[test]
fn a_repetition_is_named_only_if_every_defence_allows_it() {
    let by_checks = "6k1/6p1/8/7Q/8/8/qr4PP/7K b; Rb3; Qe8+ Kh7 Qh5+ Kg8; Rb1+";
    assert!(drawn::<Chess>(by_checks).contains("White can draw by repetition"));
    let by_consent = "6k1/6p1/8/7Q/8/8/qr4PP/7K b; Rb3; Qg5 Rb4 Qh5 Rb3; Rb1+";
    assert!(!drawn::<Chess>(by_consent).contains("repetition"));
    let with_a_way_out = "6k1/6p1/8/7Q/8/8/qr4PP/7K b; Rf2; Qe8+ Kh7 Qh5+ Kg8; Rb1+";
    assert!(!drawn::<Chess>(with_a_way_out).contains("repetition"));
}

#[test]
fn a_stalemate_that_need_not_be_given_is_not_named() {
    assert!(!drawn::<Chess>("6k1/8/6K1/8/8/8/8/4Q3 w; Qf2; Kh8 Qf7; Qe8#").contains("stalemate"));
}

#[test]
fn the_move_limit_is_explained() {
    assert_eq!(
        drawn::<Chess>("3r2k1/5pp1/7p/8/8/8/5PPP/Q5K1 w - - 98 90; Qb1; Rd7; h3 Rd7"),
        "49 moves have passed with no capture or pawn move, and at fifty the fifty-move rule draws the game. \
         Better was h3: the count starts again."
    );
    assert_eq!(
        drawn::<Xiangqi>("4k4/9/9/9/p8/9/9/9/9/R2K5 w - - 119 90; a0b0; ; a0a5 e9e8"),
        "The move limit draws the game, since sixty moves have passed with no capture. \
         Better was R9+5: the count starts again."
    );
    assert!(!drawn::<Chess>("3r2k1/5pp1/7p/8/8/8/5PPP/Q5K1 w - - 20 90; Qb1; Rd7; h3 Rd7").contains("fifty"));
}

#[test]
fn an_exchange_into_a_known_ending_is_named() {
    let told = drawn::<Chess>("6rk/8/8/7P/8/3B4/6R1/6K1 w; Rxg8+; Kxg8 Kg2; Rg6");
    assert!(told.starts_with("This allows Kxg8: the ending that is left is a known draw."), "{told}");
}
