use riverrook_rules::{Chess, Color, Game, Move, Outcome, Reason, Xiangqi};

use crate::played;

#[test]
#[ignore = "reads ../shared/data"]
fn xiangqi_repetitions_are_ruled_as_the_rule_book_does() {
    let table = riverrook_testdata::text("xiangqi/repetition.tsv");
    let (mut undisputed, mut differing) = (0, Vec::new());
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let mut history = played::<Xiangqi>(cells[1], cells[2]);
        let result = history.outcome().unwrap_or_else(|| panic!("{} has not ended", cells[0])).result();
        history.pop();
        assert_eq!(history.outcome(), None, "{} ended early", cells[0]);
        if cells[8] == "-" {
            assert_eq!(result, cells[3], "{}", cells[0]);
            undisputed += 1;
        } else if result != cells[3] {
            differing.push(cells[0]);
        }
    }
    assert_eq!(undisputed, 138);
    assert_eq!(differing, ["wxf-112", "fsf-004", "fsf-009"]);
}

#[test]
fn stalemate_draws_in_chess_and_loses_in_xiangqi() {
    assert_eq!(played::<Chess>("7k/5Q2/8/8/8/8/8/K7 b", "").outcome(), Some(Outcome::draw(Reason::Stalemate)));
    let outcome = played::<Xiangqi>("3k5/R8/9/9/9/9/9/9/9/4K4 b", "").outcome();
    assert_eq!(outcome, Some(Outcome::win(Color::White, Reason::Stalemate)));
}

#[test]
fn mate_stands_on_the_last_ply_of_the_move_limit() {
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 99 80";
    assert_eq!(played::<Chess>(fen, "a1a8").outcome(), Some(Outcome::win(Color::White, Reason::Checkmate)));
    assert_eq!(played::<Chess>(fen, "a1a2").outcome(), Some(Outcome::draw(Reason::MoveLimit)));
}

#[test]
fn a_xiangqi_pawn_move_does_not_reset_the_move_limit() {
    let fen = "3k5/9/9/9/9/9/4P4/9/9/4K4 w - - 118 80";
    assert_eq!(played::<Xiangqi>(fen, "e3e4").outcome(), None);
    assert_eq!(played::<Xiangqi>(fen, "e3e4 d9d8").outcome(), Some(Outcome::draw(Reason::MoveLimit)));
}

#[test]
fn en_passant_counts_for_repetition_only_when_legal() {
    let moves = "d7d5 g1f3 g8h8 f3g1 h8g8 g1f3 g8h8 f3g1 h8g8";
    let pinned = played::<Chess>("4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", moves);
    assert_eq!(pinned.outcome(), Some(Outcome::draw(Reason::Repetition)));
    assert_eq!(played::<Chess>("r5k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", moves).outcome(), None);
}

#[test]
fn repetition_does_not_look_across_a_null_move() {
    let mut history = played::<Xiangqi>(Xiangqi::START_FEN, "");
    (0..8).for_each(|_| history.push(Move::NULL).unwrap());
    assert_eq!(history.outcome(), None);
}

#[test]
fn winning_material() {
    for (fen, white_can_win) in [
        ("k7/8/8/8/8/8/8/K7", false),
        ("k7/p7/8/8/8/8/8/KN6", true),
        ("k7/1r6/8/8/8/8/8/KN6", true),
        ("k7/1q6/8/8/8/8/8/KN6", false),
        ("k7/1r6/8/8/8/8/8/KB6", false),
        ("k7/8/8/8/8/8/8/KNN5", true),
        ("k1b5/8/8/8/8/8/8/KB6", false),
        ("kb6/8/8/8/8/8/8/KB6", true),
    ] {
        assert_eq!(Chess::from_fen(fen).unwrap().can_win(Color::White), white_can_win, "{fen}");
    }
    let defenders_only = played::<Xiangqi>("2bak4/9/9/9/9/9/9/9/9/3K1AB2 w", "");
    assert_eq!(defenders_only.outcome(), Some(Outcome::draw(Reason::InsufficientMaterial)));
}
