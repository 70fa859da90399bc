use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use riverrook_engine::{EngineGame, Score, Signals, WhiteScore};
use riverrook_lab::Algorithm::{self, *};
use riverrook_lab::EvaluationKind::{self, Material, Tables};
use riverrook_lab::{Evaluation, Search};
use riverrook_rules::{Chess, Game, Move, Notation, Xiangqi, perft};

use crate::{AFTER_E4, KIWIPETE, random_position, search};

const EXACT: [Algorithm; 4] = [AlphaBeta, Ordered, Iterative, Transposition];

fn check_minimax<G: EngineGame>(fen: &str, kind: EvaluationKind, scores: [i32; 3], leaves: [u64; 3]) {
    let position = G::from_fen(fen).unwrap();
    for (depth, (cp, leaves)) in (1..).zip(scores.into_iter().zip(leaves)) {
        let report = search(Minimax, depth, &position, &Evaluation::new(kind));
        let found = (report.score.for_white(position.turn()), report.counts.leaves);
        assert_eq!(found, (WhiteScore::Cp { cp }, leaves), "{fen} {kind} {depth}");
    }
}

/// These figures were computed with python-chess and pyffish.
#[test]
fn minimax_has_the_textbook_scores_and_leaves() {
    for (fen, tables, material, leaves) in [
        (Chess::START_FEN, [50, 0, 50], [0, 0, 0], [20, 400, 8902]),
        (AFTER_E4, [-10, 40, -55], [0, 0, 0], [20, 600, 13160]),
        (KIWIPETE, [435, 70, 400], [300, 0, 300], [48, 2039, 97862]),
    ] {
        check_minimax::<Chess>(fen, Tables, tables, leaves);
        check_minimax::<Chess>(fen, Material, material, leaves);
    }
    check_minimax::<Xiangqi>(Xiangqi::START_FEN, Material, [400, -50, 350], [44, 1920, 79666]);
}

#[test]
fn alpha_beta_has_the_textbook_leaves() {
    for (fen, leaves) in [
        (Chess::START_FEN, [20, 112, 1364, 8855]),
        (AFTER_E4, [20, 133, 2119, 21550]),
        (KIWIPETE, [48, 479, 13514, 134127]),
    ] {
        let (position, tables) = (Chess::from_fen(fen).unwrap(), Evaluation::new(Tables));
        assert_eq!([1, 2, 3, 4].map(|depth| search(AlphaBeta, depth, &position, &tables).counts.leaves), leaves);
    }
}

const MATE: i32 = 1_000_000;

/// Minimax with none of the lab's machinery: White's score, evaluated from nothing at each leaf.
fn plain_minimax<G: EngineGame>(position: &G, evaluation: &Evaluation<G>, depth: u32, ply: i32) -> i32 {
    if let Some(outcome) = position.outcome_without_moves() {
        return outcome.winner.map_or(0, |winner| winner.pick(1, -1) * (MATE - ply));
    } else if depth == 0 {
        return evaluation.score(position).unwrap();
    }
    let values = position.legal_moves().into_iter();
    let values = Vec::from_iter(values.map(|mv| plain_minimax(&position.after(mv), evaluation, depth - 1, ply + 1)));
    *position.turn().pick(values.iter().max(), values.iter().min()).unwrap()
}

fn as_score(white: i32, position: &impl Game) -> Score {
    let own = white * position.turn().pick(1, -1);
    if own.abs() < MATE / 2 { Score::Cp(own) } else { Score::Mate(own.signum() * (MATE - own.abs() + 1) / 2) }
}

/// The games that end before `depth`.
fn early_ends<G: Game>(position: &G, depth: u32) -> u64 {
    match position.legal_moves() {
        _ if depth == 0 => 0,
        moves if moves.is_empty() => 1,
        moves => moves.into_iter().map(|mv| early_ends(&position.after(mv), depth - 1)).sum(),
    }
}

fn check_exact_algorithms<G: EngineGame>() {
    let (mut rng, mut mates) = (fastrand::Rng::with_seed(5), 0);
    for round in 0..150 {
        let position = random_position::<G>(&mut rng);
        let evaluation = Evaluation::new(EvaluationKind::ALL[round % 3]);
        let affordable = (1..=5).take_while(|&depth| perft(&position, depth - 1) < 1500).last().unwrap();
        let depth = rng.u32(affordable - 1..=affordable).max(1);
        let expected = plain_minimax(&position, &evaluation, depth, 0);
        mates += u32::from(expected.abs() > MATE / 2);

        let case = format!("{} {evaluation:?} depth {depth}", position.fen());
        for algorithm in [Minimax].into_iter().chain(EXACT).chain((depth == 1).then_some(Greedy)) {
            let search = Search { shuffle: rng.bool(), seed: rng.u64(..), ..Search::new(algorithm, depth) };
            let report = search.run(&position, &evaluation, &Signals::default(), &mut |_| {}).unwrap();
            assert_eq!(report.score, as_score(expected, &position), "{algorithm} {case}");
            let achieved = report.best().map(|mv| plain_minimax(&position.after(mv), &evaluation, depth - 1, 1));
            assert_eq!(achieved, (position.count_moves() > 0).then_some(expected), "{algorithm} {case}");
            if algorithm == Minimax {
                assert_eq!(report.counts.leaves, perft(&position, depth) + early_ends(&position, depth), "{case}");
            }
        }
    }
    assert!(mates >= 5, "only {mates} of the positions test mate scores");
}

#[test]
fn the_exact_algorithms_agree_with_minimax_in_chess() {
    check_exact_algorithms::<Chess>();
}

#[test]
fn the_exact_algorithms_agree_with_minimax_in_xiangqi() {
    check_exact_algorithms::<Xiangqi>();
}

/// Bare boards, searched deeply enough for the table to meet a position again at another distance from the root.
#[test]
fn the_table_keeps_the_distance_of_a_mate() {
    for fen in
        ["8/8/8/8/8/1K6/8/k2N1R2 b", "7k/8/5K2/8/8/8/8/1R6 b", "8/8/8/8/3K4/8/k7/2R5 w", "8/8/8/8/8/2K5/7R/3k4 w"]
    {
        let (position, tables) = (Chess::from_fen(fen).unwrap(), Evaluation::new(Tables));
        for depth in 5..=8 {
            let [plain, tabled] =
                [Iterative, Transposition].map(|algorithm| search(algorithm, depth, &position, &tables));
            assert_eq!(tabled.score, plain.score, "{fen} {depth}");
        }
    }
}

/// Minimax scores most of its leaves without playing their moves, and a custom evaluation makes it play them all.
#[test]
fn a_glance_at_a_leaf_sees_what_playing_its_move_would() {
    fn check<G: EngineGame>(fen: &str) {
        let (position, tables) = (G::from_fen(fen).unwrap(), Evaluation::<G>::new(Tables));
        let played = Evaluation::custom("played", move |position| tables.score(position));
        let glanced = Evaluation::new(Tables);
        for next in position.legal_moves().into_iter().map(|mv| position.after(mv)) {
            let [found, expected] = [&glanced, &played].map(|evaluation| search(Minimax, 2, &next, evaluation));
            assert_eq!((found.score, found.line), (expected.score, expected.line), "{}", next.fen());
        }
    }
    // Mates by a quiet move, by discovery and by castling; en passant and promotion; a cannon's screen; a horse's leg.
    for fen in [
        KIWIPETE,
        "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR b KQkq -",
        "6rk/pp5p/8/8/3N4/8/1B6/K7 w - -",
        "4rkr1/pp2p1p1/8/8/8/8/8/4K2R w K -",
        "5k2/1ppp3P/8/2P5/8/8/PP5p/K7 w - -",
    ] {
        check::<Chess>(fen);
    }
    for fen in
        [Xiangqi::START_FEN, "2baka3/9/9/p1p3p1p/9/4C4/P1P3P1P/7C1/9/3K5 w", "3aka3/2R1n4/2N6/p7p/9/9/P7P/9/9/3K5 w"]
    {
        check::<Xiangqi>(fen);
    }
}

#[test]
fn each_idea_saves_leaves() {
    let (position, tables) = (Chess::from_fen(AFTER_E4).unwrap(), Evaluation::new(Tables));
    let leaves = EXACT.map(|algorithm| search(algorithm, 6, &position, &tables).counts.leaves);
    assert!(leaves.is_sorted_by(|earlier, later| earlier > later), "{leaves:?}");
}

fn choice<G: EngineGame>(algorithm: Algorithm, depth: u32, fen: &str) -> (String, Score) {
    let position = G::from_fen(fen).unwrap();
    let report = search(algorithm, depth, &position, &Evaluation::new(Material));
    (report.best().map(|mv| position.write_move(mv, Notation::Coordinate)).unwrap_or_default(), report.score)
}

#[test]
fn mate_and_stalemate_count_at_the_last_ply() {
    for algorithm in Algorithm::ALL.into_iter().filter(|&algorithm| algorithm != Random) {
        assert_eq!(choice::<Chess>(algorithm, 1, "6k1/5ppp/8/8/8/8/8/R3K3 w"), ("a1a8".into(), Score::Mate(1)));
        assert_eq!(choice::<Chess>(algorithm, 3, "6k1/5ppp/8/8/8/8/8/R3K3 w"), ("a1a8".into(), Score::Mate(1)));
        // Taking the knight would be stalemate.
        assert_eq!(choice::<Chess>(algorithm, 1, "k7/8/1n6/8/8/8/8/KQ6 w").1, Score::Cp(600), "{algorithm}");
        // In xiangqi stalemate wins.
        assert_eq!(choice::<Xiangqi>(algorithm, 1, "3k5/9/P8/9/9/9/9/9/9/4K2R1 w").1, Score::Mate(1));
    }
    for algorithm in Algorithm::ALL {
        assert_eq!(choice::<Chess>(algorithm, 2, "R5k1/5ppp/8/8/8/8/8/4K3 b"), (String::new(), Score::Mate(0)));
    }
}

#[test]
fn of_equal_moves_the_first_in_the_alphabet_is_kept() {
    assert_eq!(choice::<Chess>(Minimax, 2, Chess::START_FEN).0, "a2a3");
    assert_eq!(choice::<Chess>(AlphaBeta, 2, AFTER_E4).0, "a7a5");
}

#[test]
fn quiescence_sees_past_the_horizon() {
    let defended_pawn = "4k3/8/4p3/3p4/8/8/8/3QK3 w";
    assert_eq!(choice::<Chess>(Transposition, 1, defended_pawn), ("d1d5".into(), Score::Cp(800)));
    assert_eq!(choice::<Chess>(Quiescence, 1, defended_pawn), ("d1a1".into(), Score::Cp(700)));
}

#[test]
fn the_seed_chooses_among_equal_moves() {
    for algorithm in Algorithm::ALL {
        let play = |seed| {
            let search = Search { seed, shuffle: true, ..Search::new(algorithm, 2) };
            search.run(&Chess::start(), &Evaluation::new(Material), &Signals::default(), &mut |_| {}).unwrap().best()
        };
        let moves: Vec<Option<Move>> = (0..8).map(play).collect();
        assert!(moves.iter().any(|&mv| mv != moves[0]), "{algorithm}");
        assert_eq!(moves, Vec::from_iter((0..8).map(play)), "{algorithm}");
    }
}

#[test]
fn a_stopped_search_still_has_a_move() {
    let (position, tables, stopped) = (Xiangqi::start(), Evaluation::new(Tables), Signals::default());
    stopped.stop();
    for algorithm in Algorithm::ALL.into_iter().filter(|algorithm| algorithm.has_depth()) {
        let endless = Search::new(algorithm, 64);
        for (search, signals) in [
            (endless, &stopped),
            (Search { nodes: Some(5000), ..endless }, &Signals::default()),
            (Search { movetime: Some(Duration::from_millis(5)), ..endless }, &Signals::default()),
        ] {
            let report = search.run(&position, &tables, signals, &mut |_| {}).unwrap();
            assert!(!report.finished && position.is_legal(report.best().unwrap()), "{search:?}");
            assert!(search.nodes.is_none_or(|nodes| report.counts.nodes == nodes), "{search:?}");
            if report.depth > 0 {
                assert_eq!(report.line, crate::search(algorithm, report.depth, &position, &tables).line);
            }
        }
    }
}

#[test]
fn a_custom_evaluation_is_searched_with_and_may_fail() {
    let (position, tables) = (Chess::from_fen(KIWIPETE).unwrap(), Evaluation::<Chess>::new(Tables));
    let expected = search(Quiescence, 2, &position, &tables);
    let found = search(Quiescence, 2, &position, &Evaluation::custom("copy", move |position| tables.score(position)));
    assert_eq!((found.line, found.score, found.counts), (expected.line, expected.score, expected.counts));

    let extreme = Evaluation::custom("extreme", |_| Ok(i32::MIN));
    assert_eq!(search(AlphaBeta, 2, &position, &extreme).score, Score::Cp(-1_000_000_000));

    let calls = AtomicU32::new(0);
    let failing = Evaluation::custom("failing", move |_| match calls.fetch_add(1, Ordering::Relaxed) {
        ..100 => Ok(0),
        call => Err(format!("call {call}").into()),
    });
    let error = Search::new(Minimax, 9).run(&position, &failing, &Signals::default(), &mut |_| {}).unwrap_err();
    assert_eq!(error.to_string(), "call 100");
}
