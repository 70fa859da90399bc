//! Which reason is given for a quiet mistake. The built-in network weighs some of these, so they are clear cases.

use super::*;

#[test]
fn chess_reasons() {
    check::<Chess>(&[
        (
            "3rk3/p7/8/8/8/8/PP6/3RK3 b; Rxd1+; Kxd1 Kd7 Kd2 Kc6; Rc8 Kd2 Ke7",
            "wrong-exchange",
            "This allows Kxd1: the exchange leaves a pawn ending that suits White. Better was Rc8.",
        ),
        (
            "8/8/4k3/8/8/3KP3/8/8 w; Ke2; Ke5 Kd3 Kd5; Ke4 Kd6 Kf5",
            "opposition",
            "Better was Ke4: White has the opposition.",
        ),
        (
            "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq; Ke7; Nc3 d6 d4 Nd7 Bc4; Nc6 Bb5 a6 Ba4 Nf6",
            "king-safety",
            "After this move Black's king is stuck in the centre and cannot castle. Better was Nc6.",
        ),
    ]);
}

#[test]
fn xiangqi_reasons() {
    check::<Xiangqi>(&[(
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b; a6a5; e2e6 h9g7 e6e4 b9c7 h0g2; h9g7 h0g2",
        "hangs-pawn hollow-cannon loses-material",
        "This leaves Black's pawn on file 5 undefended: C5+4 wins it. Red's cannon on file 5 faces the king on \
             an empty file, where any piece that steps between becomes its screen. Better was H8+7.",
    )]);
}

#[test]
fn a_feature_that_both_lines_have_is_no_reason() {
    let both =
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b; a6a5; e2e6 h9g7 e6e4 b9c7; i6i5 e2e6 h9g7 e6e4";
    assert!(!explanation::<Xiangqi>(both).motifs().contains(&"hollow-cannon"));
}

#[test]
fn tactics_of_more_than_one_move() {
    check::<Chess>(&[
        (
            "4k3/3p4/8/4P3/8/8/7P/4K3 b; d5; exd6 Kd7 h4; Ke7 h4 Ke6",
            "en-passant loses-material",
            "This allows exd6: the pawn on d5 is taken en passant. White wins a pawn. Better was Ke7.",
        ),
        (
            "6k1/3q1ppp/2n5/1B3b2/8/5R2/5PPP/6K1 b; h6; Bxc6 Qxc6 Rxf5 g6; Be6 h3 h6",
            "overloaded-defender loses-material",
            "This allows Bxc6 Qxc6 Rxf5: the queen on d7 is overloaded, having to guard both the knight on c6 and \
             the bishop on f5. White wins a knight. Better was Be6.",
        ),
        (
            "6k1/p4ppp/1n6/1P1P4/8/8/5PPP/3R2K1 b; h6; d6 Kf8 d7 Nxd7 Rxd7 a6; Nd7 h3 Kf8",
            "passed-pawn loses-material",
            "This allows d6: the pawn on d6 runs for promotion, and stopping it costs the knight on b6. White wins \
             a knight for a pawn. Better was Nd7.",
        ),
        (
            "1r4k1/p5pp/3Qp3/8/8/7P/5PP1/1R1R2K1 b; Rxb1; Qxe6+ Kh8 Rxb1 h6; Re8 Rb7 h6",
            "in-between-move loses-material",
            "This allows Qxe6+ Kh8 Rxb1: an in-between move comes first, and the rook on b1 is taken only \
             afterwards. White wins a pawn. Better was Re8.",
        ),
        (
            "6k1/5pp1/7p/n6b/8/8/5PPP/R5K1 b; Bg4; h3 Be6 Rxa5 g6; Nc6 h3 Bg6",
            "double-threat loses-material",
            "This allows h3: the bishop on g4 and the knight on a5 are both threatened. White wins a knight. Better \
             was Nc6.",
        ),
        (
            "6k1/5ppp/8/3p4/8/8/5PPP/R5K1 b; h6; Ra5 Kf8 Rxd5 Ke7; d4 Kf1 Kf8",
            "hunted-piece loses-material",
            "This allows Ra5: the rook on a5 goes after the pawn on d5, which falls in the end. White wins a pawn. \
             Better was d4.",
        ),
        (
            "6k1/1p3ppp/8/4n3/8/8/5PPP/R5K1 b; h6; Ra5 b5 Rxb5 Nd3; Nc6 Kf1 Kf8",
            "threat loses-material",
            "This allows Ra5: the rook on a5 threatens the knight on e5, and parrying that costs something else. \
             White wins a pawn. Better was Nc6.",
        ),
    ]);
}

#[test]
fn a_fork_that_the_opponent_walks_into_is_not_named() {
    let motifs =
        explanation::<Chess>("1r2k3/7p/8/8/8/2N5/P7/4K3 b; h6; Nd5 Ra8 Nc7+ Kd7 Nxa8 Kc6; Kd7 Nd5 Kc6").motifs();
    assert_eq!(motifs, ["loses-material"]);
}

#[test]
fn a_hint_gives_the_idea_of_a_quiet_move() {
    let idea = |fen, line| {
        let position = Chess::from_fen(fen).unwrap();
        let finding = finding(&position, line, 500);
        Speaker::new(Language::En, None).idea(&Account::of_best(&History::new(position), &finding))
    };
    assert_eq!(idea("8/8/4k3/8/8/3KP3/8/8 w", "Ke4 Kd6 Kf5"), "Think of the opposition.");
    assert_eq!(
        idea("6k1/3q1pp1/2n4p/1B3b2/8/5R2/5PPP/6K1 w", "Bxc6 Qxc6 Rxf5 g6"),
        "One of their defenders has too much to do."
    );
}
