use riverrook_engine::{Engine, EngineGame, Limits, Line, Score, Signals};
use riverrook_rules::{Chess, History, Xiangqi};

use crate::played;

/// A composed mate in five. White wins anyhow, but mates so soon only by quiet moves.
const QUIET_MATE: &str = "1b6/kPp5/p1P5/R5Rr/P1N1P3/8/6p1/6Kb w";

fn best_line<G: EngineGame>(engine: &mut Engine<G>, history: &History<G>, limits: &Limits) -> Line {
    engine.search(history, limits, &Signals::default(), &mut |_| {}).lines.remove(0)
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// The length of the mate that a search announces, once its line has been played out to that mate.
fn mate<G: EngineGame>(fen: &str, most_nodes: u64) -> Option<i32> {
    let mut history = History::new(G::from_fen(fen).unwrap());
    let line = best_line(&mut Engine::new(), &history, &nodes(most_nodes));
    let Score::Mate(moves @ 1..) = line.score else { return None };
    line.pv.iter().for_each(|&mv| history.push(mv).unwrap());
    assert_eq!((line.pv.len() as i32, history.position().count_moves()), (2 * moves - 1, 0));
    assert_eq!(history.outcome().unwrap().winner, Some(history.start().turn()));
    Some(moves)
}

#[test]
fn the_king_hunt_of_lasker_against_thomas_is_found() {
    let fen = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11";
    assert!(mate::<Chess>(fen, 40_000).is_some_and(|moves| moves >= 7));
}

#[test]
fn checks_without_end_are_no_mate() {
    assert_eq!(mate::<Chess>("6k1/6p1/8/7Q/8/1q6/rr4PP/7K w", 40_000), None);
    assert_eq!(mate::<Xiangqi>("3k5/9/9/R8/9/9/9/1rr6/1p7/5K3 w", 40_000), None);
}

/// Black's chariot can check for ever, which the rules forbid.
#[test]
fn a_perpetual_check_does_not_hide_a_mate() {
    assert_eq!(mate::<Xiangqi>("9/4N4/5k3/1N7/9/9/9/9/5r3/4K4 w", 40_000), Some(3));
    assert_eq!(mate::<Xiangqi>("5k3/9/4R4/9/5N3/9/9/9/1r7/3K5 w", 40_000), Some(4));
}

#[test]
fn a_mate_by_quiet_moves_is_seen_by_both_sides() {
    assert!(mate::<Chess>(QUIET_MATE, 300_000).is_some_and(|moves| moves >= 5));
    let mut history = played::<Chess>(QUIET_MATE, "");
    history.push(best_line(&mut Engine::new(), &history, &nodes(300_000)).pv[0]).unwrap();
    assert!(matches!(best_line(&mut Engine::new(), &history, &nodes(300_000)).score, Score::Mate(..=-4)));
}

#[test]
fn stalemate_is_no_mate_in_chess() {
    // The bishop is of the wrong colour for these pawns, and can only stalemate.
    let limits = Limits { mate: Some(5), ..nodes(100_000) };
    let line = best_line(&mut Engine::new(), &played::<Chess>("7k/8/6KP/7P/8/8/2B5/8 w", ""), &limits);
    assert!(matches!(line.score, Score::Cp(_)));
}

/// Plays a mate out against every defence, with no time to search.
fn assert_mates<G: EngineGame>(engine: &mut Engine<G>, history: &History<G>, earlier: i32) {
    let line = best_line(engine, history, &Limits { depth: Some(1), ..Limits::default() });
    let Score::Mate(moves @ 1..) = line.score else { panic!("no mate in {}", history.position().fen()) };
    assert!(moves < earlier);
    let mut attacked = history.clone();
    attacked.push(line.pv[0]).unwrap();
    assert!(attacked.position().count_moves() > 0 || attacked.outcome().unwrap().winner.is_some());
    for defence in attacked.position().legal_moves() {
        let mut defended = attacked.clone();
        defended.push(defence).unwrap();
        assert_mates(engine, &defended, moves);
    }
}

fn assert_finishes<G: EngineGame>(fen: &str) {
    let (mut engine, history) = (Engine::<G>::new(), played(fen, ""));
    best_line(&mut engine, &history, &nodes(300_000));
    assert_mates(&mut engine, &history, i32::MAX);
}

#[test]
fn a_proven_mate_is_finished_with_no_time_to_search() {
    assert_finishes::<Chess>(QUIET_MATE);
}

#[test]
fn a_mate_that_the_main_search_found_is_finished_with_no_time_to_search() {
    assert_finishes::<Chess>("6k1/6p1/8/4K3/8/8/8/Q1B5 w");
    assert_finishes::<Chess>("8/6k1/8/4K3/8/8/P7/Q7 w");
    assert_finishes::<Xiangqi>("3k1a3/4a4/4b4/9/4N4/9/9/9/R8/4K4 w");
}
