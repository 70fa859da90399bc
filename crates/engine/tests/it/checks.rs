use riverrook_engine::{Engine, EngineGame, Limits, Score, Signals};
use riverrook_rules::{Chess, History, Xiangqi};

/// The length of the mate that a search announces, once its line has been played out to that mate.
fn mate<G: EngineGame>(fen: &str, nodes: u64) -> Option<i32> {
    let mut history = History::new(G::from_fen(fen).unwrap());
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let line = Engine::new().search(&history, &limits, &Signals::default(), &mut |_| {}).lines.remove(0);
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
