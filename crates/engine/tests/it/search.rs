use riverrook_engine::{Analysis, Engine, EngineGame, Limits, Score, Signals};
use riverrook_rules::{Chess, Game, History, Reason, Xiangqi};

use crate::played;

fn search<G: EngineGame>(engine: &mut Engine<G>, history: &History<G>, limits: &Limits) -> Analysis {
    engine.search(history, limits, &Signals::default(), &mut |_| {})
}

fn to_depth<G: EngineGame>(history: &History<G>, depth: u32) -> Analysis {
    search(&mut Engine::new(), history, &Limits { depth: Some(depth), ..Limits::default() })
}

fn a_node_limit_repeats_exactly<G: EngineGame>() {
    let (mut engine, limits) = (Engine::<G>::new(), Limits { nodes: Some(30_001), ..Limits::default() });
    let first = search(&mut engine, &History::default(), &limits);
    engine.new_game();
    let second = search(&mut engine, &History::default(), &limits);
    assert_eq!((first.nodes, first.depth, first.lines), (30_001, second.depth, second.lines));
}

#[test]
fn one_thread_is_repeatable() {
    a_node_limit_repeats_exactly::<Chess>();
    a_node_limit_repeats_exactly::<Xiangqi>();
}

/// The mean squared change in the score from one move of a quick game to the next, while the game is open.
fn jumpiness<G: EngineGame>(is_broad: bool) -> f64 {
    let (mut engine, mut jumps) = (Engine::<G>::new(), Vec::new());
    engine.set_hash(1).unwrap();
    let limits = Limits { soft_nodes: Some(200), is_broad, ..Limits::default() };
    for game in 0..120 {
        let (mut history, mut rng, mut previous) = (History::<G>::default(), fastrand::Rng::with_seed(game), None);
        engine.new_game();
        for _ in 0..2 {
            history.push(*rng.choice(&history.position().legal_moves()[..]).unwrap()).unwrap();
        }
        while history.moves().len() < 60 && history.outcome().is_none() {
            let analysis = search(&mut engine, &history, &limits);
            let score = analysis.lines[0].value.0.clamp(-600, 600);
            jumps.extend(previous.replace(score).map(|theirs| f64::from(theirs + score).powi(2)));
            if score.abs() == 600 {
                break;
            }
            history.push(analysis.best().unwrap()).unwrap();
        }
    }
    jumps.iter().sum::<f64>() / jumps.len() as f64
}

#[test]
fn a_broad_search_has_steadier_scores() {
    for ratio in [jumpiness::<Chess>, jumpiness::<Xiangqi>].map(|jumpiness| jumpiness(true) / jumpiness(false)) {
        assert!(ratio < 0.85, "{ratio}");
    }
}

#[test]
fn a_board_full_of_captures_is_searched_too() {
    let queens = Chess::from_fen("qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w").unwrap();
    let limits = Limits { nodes: Some(300_000), ..Limits::default() };
    assert!(search(&mut Engine::new(), &History::new(queens), &limits).depth >= 3);
}

fn plays_whole_games<G: EngineGame>() {
    let mut engine = Engine::<G>::new();
    engine.set_threads(2);
    let mut history = History::default();
    while history.outcome().is_none() {
        let limits = Limits { nodes: Some(2500), lines: 1 + history.moves().len() % 3, ..Limits::default() };
        let analysis = search(&mut engine, &history, &limits);
        for line in &analysis.lines {
            let mut continued = history.clone();
            for &mv in &line.pv {
                assert_eq!(continued.outcome(), None, "the line runs past the end of the game");
                continued.push(mv).unwrap();
            }
        }
        history.push(analysis.best().unwrap()).unwrap();
    }
}

#[test]
fn lines_are_legal_throughout_a_game_on_two_threads() {
    plays_whole_games::<Chess>();
    plays_whole_games::<Xiangqi>();
}

#[test]
fn stalemate_is_a_win_in_xiangqi_and_avoided_in_chess() {
    let lone_pawn = played::<Xiangqi>("3k5/9/3P5/9/9/9/9/9/9/4K4 w", "");
    assert!(matches!(to_depth(&lone_pawn, 8).lines[0].score, Score::Mate(1..)));
    // A queen would stalemate, and a rook mates next move.
    let history = played::<Chess>("8/k1P5/2K5/8/8/8/8/8 w", "c8=R");
    assert_eq!(to_depth(&History::new(history.start().clone()), 10).best(), Some(history.moves()[0]));
}

#[test]
fn perpetual_check_saves_a_lost_chess_game() {
    let history = played::<Chess>("6k1/6p1/8/7Q/8/7K/qr6/1r6 w", "");
    assert_eq!(to_depth(&history, 10).lines[0].score, Score::Cp(0));
}

#[test]
fn a_draw_by_the_move_limit_is_not_remembered_for_other_counters() {
    let mut engine = Engine::new();
    let mut value = |counter| {
        let history = played::<Chess>(&format!("8/8/8/4k3/8/8/8/R3K3 w - - {counter} 1"), "");
        search(&mut engine, &history, &Limits { depth: Some(if counter == 0 { 5 } else { 12 }), ..Limits::default() })
            .lines[0]
            .value
            .0
    };
    assert_eq!(value(94), 0);
    assert!(value(0) > 200);
}

/// Takes back the move that ends each game of the rule book, and searches that move alone.
#[test]
#[ignore = "reads ../shared/data"]
fn the_search_knows_the_repetition_rulings() {
    let table = riverrook_testdata::text("xiangqi/repetition.tsv");
    let (mut engine, mut chases) = (Engine::new(), 0);
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let mut history = played::<Xiangqi>(cells[1], cells[2]);
        let outcome = history.outcome().unwrap();
        let limits = Limits { depth: Some(3), root_moves: Some(vec![history.pop().unwrap()]), ..Limits::default() };
        let value = search(&mut engine, &history, &limits).lines[0].value;
        let mover = history.position().turn();
        let winner = value.is_ruling().then_some(if value.is_win() { mover } else { !mover });
        assert!(winner == outcome.winner && (winner.is_some() || value.0 == 0), "{}: {value:?}", cells[0]);
        chases += usize::from(outcome.reason == Reason::PerpetualChase);
    }
    assert!(chases > 50);
}

#[test]
fn a_crowd_of_queens_still_gets_a_move_within_the_limit() {
    let history = played::<Chess>("k1qqqqqq/pqqqqqqq/q7/8/8/Q7/PQQQQQQQ/K1QQQQQQ w", "");
    let analysis = search(&mut Engine::new(), &history, &Limits { nodes: Some(1), ..Limits::default() });
    assert!(history.position().is_legal(analysis.best().unwrap()));
    assert!(analysis.nodes < 25_000);
}
