//! Each motif on a bare board. The lines are given, so these do not depend on a search.

mod causes;
mod features;
mod quiet;
mod rulings;

use riverrook_engine::Score;
use riverrook_rules::notation::read_moves;
use riverrook_rules::{Chess, Notate, Notation, Xiangqi};

use super::*;
use crate::Language;
use crate::words::Speaker;

fn finding<G: Game>(start: &G, line: &str, cp: i32) -> Finding {
    let line = read_moves(start, line).unwrap();
    let end = line.iter().fold(start.clone(), |position, &mv| position.after(mv));
    let score = match end.outcome_without_moves() {
        Some(outcome) if outcome.winner.is_some() => Score::Mate(line.len().div_ceil(2) as i32),
        Some(_) => Score::Cp(0),
        None => Score::Cp(cp),
    };
    Finding { score, line }
}

/// `case` is a FEN, the move, its refutation and the best line, separated by semicolons.
fn step<G: EngineGame>(case: &str) -> (History<G>, Step) {
    let [fen, mv, refutation, best] = Vec::from_iter(case.split(';'))[..] else { panic!("{case}") };
    let position = G::from_fen(fen).unwrap();
    let mv = position.read_move(mv.trim()).unwrap();
    let step = Step {
        mv,
        before: finding(&position, best, 100),
        after: finding(&position.after(mv), refutation, 150),
        capture: None,
        is_tempered: true,
    };
    (History::new(position), step)
}

fn explanation<G: EngineGame>(case: &str) -> Explanation<G> {
    let (history, step) = step(case);
    Explanation::new(&history, &step)
}

fn check<G: EngineGame>(cases: &[(&str, &str, &str)]) {
    let told = cases.iter().map(|&(case, ..)| {
        let explanation = explanation::<G>(case);
        for speaker in Language::ALL.map(|language| Speaker::new(language, None)) {
            let best = explanation.best.line.positions[0].write_move(explanation.best.line.moves[0], speaker.notation);
            assert!(speaker.explain(&explanation).contains(&best) && !speaker.refute(&explanation).contains(&best));
        }
        (explanation.motifs().join(" "), Speaker::new(Language::En, None).explain(&explanation))
    });
    let wrong = told.zip(cases).filter(|((motifs, text), case)| (motifs.as_str(), text.as_str()) != (case.1, case.2));
    let wrong = Vec::from_iter(wrong.map(|(told, case)| (case.0, told)));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn chess_motifs() {
    check::<Chess>(&[
        (
            "4k3/4p3/5n2/6B1/8/8/8/4K3 b; e6; Bxf6 Kf7; Kf7",
            "hangs-piece loses-material",
            "This leaves the knight on f6 undefended: Bxf6 wins it. Better was Kf7.",
        ),
        (
            "r3k3/7p/8/3N4/8/8/P7/4K3 b; h6; Nc7+ Kd7 Nxa8 Kc6; Kd8",
            "fork loses-material",
            "This allows Nc7+: the knight on c7 forks the king and the rook on a8. White wins a rook. Better was \
             Kd8.",
        ),
        (
            "3qk3/8/8/8/P7/8/8/4KB2 b; Qd7; Bb5 Qxb5 axb5 Kd7; Qh4+",
            "pin loses-material",
            "This allows Bb5: the bishop on b5 pins the queen on d7 to the king. White wins a queen for a bishop. \
             Better was Qh4+.",
        ),
        (
            "4k3/4n2p/8/3b4/8/8/8/3RR1K1 b; h6; Rxd5 Kf7; Be6",
            "hangs-piece pin loses-material",
            "This allows Rxd5: the bishop on d5 is not defended well enough. The knight on e7 is no defender, since \
             the rook on e1 pins it to the king. White wins a bishop. Better was Be6.",
        ),
        (
            "3q4/8/4k3/8/8/8/7P/R5K1 b; Kd5; Rd1+ Ke4 Rxd8 Ke5; Qd4+",
            "skewer loses-material",
            "This allows Rd1+: the rook on d1 skewers the king and the queen on d8 behind it. White wins a queen. \
             Better was Qd4+.",
        ),
        (
            "3q2k1/5ppp/8/8/8/3B4/5PPP/3R2K1 b; Qd5; Bxh7+ Kxh7 Rxd5 Kg6; g6",
            "discovered-attack loses-material",
            "This allows Bxh7+: a discovered attack by the rook on d1 hits the queen on d5. White wins a queen and \
             a pawn for a bishop. Better was g6.",
        ),
        (
            "6k1/5ppp/4b3/8/8/8/PPP5/2K4R b; Bxa2; b3 h6 Kb2 Bxb3 cxb3 Kh7; Kf8",
            "trapped-piece loses-material",
            "This allows b3 h6 Kb2: the bishop on a2 is trapped. White wins a bishop for two pawns. Better was Kf8.",
        ),
        (
            "3rk3/8/8/8/3N4/4P3/8/4K3 b; Rxd4; exd4 Kd7; Ke7",
            "bad-exchange loses-material",
            "This gives a rook for a knight: exd4 takes back. Better was Ke7.",
        ),
        (
            "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 b; h6; Bxf6 gxf6 Rxd5 Kg7; Be6",
            "removes-defender loses-material",
            "This allows Bxf6 gxf6 Rxd5: the bishop on d5 loses its defender, the knight on f6. White wins a \
             knight. Better was Be6.",
        ),
        (
            "3r2k1/5ppp/8/8/8/8/5PPP/1R4K1 b; Rd2; Rb8+ Rd8 Rxd8#; h6",
            "allows-mate back-rank",
            "This allows mate in 2: Rb8+ Rd8 Rxd8#. The king is shut in on the back rank by its own pieces. Better \
             was h6.",
        ),
        (
            "7k/8/6K1/8/8/8/8/5Q2 w; Qf7; ; Qf8#",
            "stalemate misses-mate",
            "The game is drawn by stalemate. This misses mate in 1: Qf8#.",
        ),
        (
            "4k3/7p/8/3n4/8/8/7P/3RK3 w; h3; Nf6; Rxd5 Ke7",
            "misses-capture misses-material",
            "This misses Rxd5: the knight on d5 is undefended.",
        ),
        (
            "8/1P6/2k5/8/8/8/7p/K7 b; Kc5; b8=Q Kd4; Kxb7 Kb2",
            "promotion",
            "This allows b8=Q: a pawn promotes on b8. Better was Kxb7.",
        ),
    ]);
}

#[test]
fn a_fork_that_the_line_does_not_cash_is_not_named_and_where_nothing_fits_the_coach_says_so() {
    assert!(!explanation::<Chess>("r3k3/7p/8/3N4/8/8/P7/4K3 b; h6; Nc7+ Kd7 Nb5 Kc6; Kd8").motifs().contains(&"fork"));
    let told = "Black's winning chances fall from 59% to 37%. The best reply is Bxf6. Better was Kf7.";
    check::<Chess>(&[("r3k3/4p3/5n2/6B1/8/8/8/1R2K3 b; Kd7; Bxf6 exf6 Ke2; Kf7 Bxf6 exf6", "", told)]);
}

#[test]
fn xiangqi_motifs() {
    check::<Xiangqi>(&[
        (
            "r2k5/9/9/9/9/1p7/9/9/9/C3K4 b; b4a4; a0a9 d9d8; a9b9",
            "hangs-piece cannon-screen loses-material",
            "This leaves Black's chariot on file 1 undefended: C9+9 wins it. Red's cannon on file 9 attacks Black's \
             chariot on file 1 with Black's pawn on file 1 as its screen. Better was R1=2.",
        ),
        (
            "3aka3/9/9/9/8p/4C4/9/1C7/9/3K5 b; i5i4; b2e2; e9e8",
            "allows-mate doubled-cannons",
            "This allows mate in 1: C8=5. The doubled cannons give check, one as the screen of the other. Better \
             was K5+1.",
        ),
        (
            "3k5/9/2n4c1/4c4/9/9/9/4R4/9/5K3 b; h7d7; e2e6 d9d8; h7e7",
            "hangs-piece blocked-leg loses-material",
            "This leaves Black's cannon on file 5 undefended: R5+4 wins it. Black's horse on file 3 cannot help, \
             since Black's cannon on file 4 blocks its leg. Better was C8=5.",
        ),
        (
            "4k4/4a4/3c5/9/8p/9/9/3R5/9/4K4 b; i5i4; d2d7 e9f9; d7e7",
            "hangs-piece facing-kings loses-material",
            "This allows R6+5: Black's cannon on file 4 is not defended well enough. Black's advisor on file 5 may \
             not capture, since the kings would face each other. Red wins a cannon. Better was C4=5.",
        ),
        (
            "r3k4/9/9/3N5/8p/9/9/9/9/3K5 b; i5i4; d6c8 e9f9 c8a9 f9f8; a9d9",
            "fork loses-material",
            "This allows H6+7: Red's horse on file 7 forks the king and Black's chariot on file 1. Red wins a \
             chariot. Better was R1=4.",
        ),
        (
            "4k4/9/9/9/8p/9/9/9/R8/5K3 b; e9d9; f0e0 i5i4 a1d1; e9e8",
            "allows-mate facing-kings",
            "This allows mate in 2: K4=5 P9+1 R9=6. The king may not step aside, since the kings would face each \
             other. Better was K5+1.",
        ),
        (
            "4k4/9/9/9/8p/9/9/9/R8/5K3 b; e9d9; f0e0 i5i4 a1b1 i4i3 b1c1 i3i2 c1d1; e9e8",
            "allows-mate facing-kings",
            "This allows mate in 4: a line that begins with K4=5. In the final position the king may not step aside, \
             since the kings would face each other. Better was K5+1.",
        ),
        (
            "r2k5/9/9/9/8p/9/9/9/1N7/C3K4 b; i5i4; b1a3 i4i3 a0a9 d9d8; a9b9",
            "cannon-screen loses-material",
            "This allows H8+9: Red's cannon on file 9 attacks Black's chariot on file 1 with Red's horse on file 9 \
             as its screen. Red wins a chariot. Better was R1=2.",
        ),
        (
            "3k2r2/9/9/9/8p/9/9/9/R8/5K3 b; i5i4; a1a9 d9d8 a9g9 i4i3; g9g8",
            "skewer loses-material",
            "This allows R9+8: Red's chariot on file 9 skewers the king and Black's chariot on file 7 behind it. \
             Red wins a chariot. Better was R7+1.",
        ),
    ]);
}

#[test]
fn each_language_declines_and_places_its_pieces() {
    let pin = explanation::<Chess>("3qk3/8/8/8/P7/8/8/4KB2 b; Qd7; Bb5 Qxb5 axb5 Kd7; Qh4+");
    let polish = Speaker::new(Language::Pl, None).refute(&pin);
    assert_eq!(
        polish,
        "To pozwala na Bb5: goniec na b5 wiąże hetmana na d7 z królem. Białe zdobywają hetmana za gońca."
    );

    let fork = explanation::<Xiangqi>("r3k4/9/9/3N5/8p/9/9/9/9/3K5 b; i5i4; d6c8 e9f9 c8a9 f9f8; a9d9");
    let told = |language, notation| Speaker::new(language, Some(notation)).refute(&fork);
    assert_eq!(
        told(Language::Zh, Notation::Chinese),
        "这步棋让对方可以走 马六进七：红方七路马同时攻击将和黑方1路车。红方得一车。"
    );
    assert!(told(Language::Vi, Notation::Vietnamese).contains("M6.7: mã đỏ lộ 7 tấn công đôi tướng và xe đen lộ 1."));
    assert!(told(Language::En, Notation::Coordinate).contains("the horse on c8 forks the king and the chariot on a9"));
}

#[test]
fn a_piece_taken_at_once_is_always_told_and_a_remote_pawn_never() {
    let beside_a_queen = explanation::<Chess>("q3k3/8/8/8/8/5p2/4N3/R5K1 w; Rb1; fxe2 Kf2; Rxa8+ Kf7").motifs();
    assert!(beside_a_queen.contains(&"hangs-piece") && beside_a_queen.contains(&"misses-capture"));
    let remote = explanation::<Chess>("4k3/p7/8/8/1P6/8/8/7K w; Kg1; Kd7 Kh1 Kc6 Kg1 Kb5 Kh1 Kxb4 Kg1; Kg2");
    assert!(remote.motifs().is_empty() && remote.fall.is_some());
}

#[test]
fn like_pieces_on_one_file_are_told_apart() {
    let named = |fen, mv| {
        let position = Xiangqi::from_fen(fen).unwrap();
        Speaker::new(Language::En, None).piece_to_move(&position, position.read_move(mv).unwrap())
    };
    assert_eq!(named("3k5/9/9/9/9/9/9/R8/R8/4K4 w", "a2b2"), "Move Red's front chariot on file 9.");
    assert_eq!(named("3k5/r8/r8/9/9/9/9/9/9/4K4 b", "a8b8"), "Move Black's rear chariot on file 1.");
    assert_eq!(named("3k5/9/P8/P8/P8/9/9/9/9/4K4 w", "a6b6"), "Move the pawn on a6.");
}
