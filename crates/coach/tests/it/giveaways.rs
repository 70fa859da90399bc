use riverrook_coach::{Coach, Language, ReviewedMove, Settings, review};
use riverrook_rules::notation::read_history;
use riverrook_rules::{Chess, Game, Notate, Notation};

use crate::record;

fn last_move(pgn: &str) -> ReviewedMove {
    review(&record(pgn), &Settings::default()).report(Language::En, None).moves.pop().unwrap()
}

#[test]
fn a_piece_thrown_away_in_a_decided_game_is_pointed_out_without_a_mark() {
    for (pgn, capture) in [
        ("[FEN \"r1bq2nr/pppp1kpp/2nbp3/8/4P3/2P5/PP1P1PPP/RNB1KBNR w KQ - 1 5\"]\n\n5. Ba6", "bxa6"),
        ("[FEN \"4k3/pppp1ppp/8/8/8/8/PPPPQPPP/RNB1KBNR b - - 0 1\"]\n\n1... Kd8 2. Qa6", "bxa6"),
    ] {
        let thrown = last_move(pgn);
        assert_eq!((thrown.judgement, thrown.motifs[0]), (None, "hangs-piece"), "{pgn}");
        assert!(thrown.explanation.unwrap().contains(capture), "{pgn}");
    }
}

#[test]
fn a_cannon_thrown_away_two_chariots_ahead_is_pointed_out() {
    let thrown = last_move("[FEN \"1nbakabn1/9/9/p1p1p1p1p/1C7/9/P1P1P1P1P/7C1/9/RNBAKABNR w\"]\n\n1. C8=7");
    assert!(thrown.motifs.contains(&"hangs-piece"), "{thrown:?}");
}

#[test]
fn pieces_that_could_be_won_anyway_do_not_make_up_for_it() {
    let start = "[FEN \"1nbakabn1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w\"]\n\n";
    for moves in ["1. a0a1 d9e8 2. a1f1 a6a5 3. f1f7", "1. a0a1 d9e8 2. a1f1 a6a5 3. f1f9"] {
        let thrown = last_move(&format!("{start}{moves}"));
        assert!(thrown.motifs.contains(&"hangs-piece"), "{thrown:?}");
    }
}

#[test]
fn no_piece_matters_when_mate_comes_next_in_any_case() {
    assert_eq!(last_move("[FEN \"7k/8/5KQ1/8/1P6/1n6/8/8 b - - 0 1\"]\n\n1... Nc5").explanation, None);
}

#[test]
fn the_guard_hears_of_it_too() {
    let history = read_history(Chess::start(), "e4 e6 Qh5 Nc6 Qxf7+ Kxf7 c3 Bd6", Notation::San).unwrap();
    let judge = |text| Coach::default().judge(&history, history.position().read_move(text).unwrap(), None).unwrap();
    assert!(!judge("Ba6").good && judge("Ba6").motifs.contains(&"hangs-piece"));
    assert!(judge("d4").good);
}

#[test]
fn a_sacrifice_that_mates_and_an_even_exchange_are_left_alone() {
    assert_eq!(
        last_move("[FEN \"4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16\"]\n\n16. Qb8+").explanation,
        None
    );
    assert_eq!(last_move("[FEN \"r3k3/1pp2ppp/8/8/8/8/1PPP1PPP/RNBQKBNR w - - 0 1\"]\n\n1. Rxa8+").explanation, None);
}
