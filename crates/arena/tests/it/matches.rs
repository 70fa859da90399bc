use std::collections::{BTreeMap, HashSet};
use std::convert::Infallible;
use std::time::Duration;

use riverrook_arena::{Adjudication, Match, MatchSettings, RandomOpenings, Verdict};
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::{Chess, Game, History, Move, Xiangqi};

const SHORT: MatchSettings = MatchSettings {
    games: 5,
    concurrency: 1,
    margin: Duration::ZERO,
    adjudication: Adjudication { win: None, draw: None, max_moves: Some(6) },
    sprt: None,
};

fn start<G: EngineGame>(nodes: [u32; 2], settings: MatchSettings) -> Match<G> {
    let players = nodes.map(|nodes| format!("engine=riverrook,hash=1,nodes={nodes},name=n{nodes}").parse().unwrap());
    Match::start(&players, settings).unwrap()
}

fn openings<G: EngineGame>(seed: u64) -> RandomOpenings<G> {
    RandomOpenings::new(History::default(), 8, seed)
}

/// White's name and the moves of each game, in order.
fn games<G: EngineGame>(settings: MatchSettings) -> Vec<(String, Vec<Move>)> {
    let mut games = BTreeMap::new();
    let (_, Ok(())) =
        start::<G>([300, 100], settings).run::<Infallible>(openings(1), &Signals::default(), |finished, _| {
            games.insert(finished.index, (finished.names[0].clone(), finished.game.history().moves().to_vec()));
            Ok(())
        });
    games.into_values().collect()
}

fn check_pairing<G: EngineGame>() {
    let played = games::<G>(SHORT);
    assert_eq!(played.iter().map(|(white, _)| white).collect::<Vec<_>>(), ["n300", "n100", "n300", "n100", "n300"]);
    for (pair, opening) in played.chunks(2).zip(openings::<G>(1)) {
        assert!(pair.iter().all(|(_, moves)| moves.starts_with(opening.moves())));
    }
    assert_eq!(games::<G>(MatchSettings { concurrency: 3, ..SHORT }), played);
}

#[test]
fn each_opening_gets_both_colours_and_concurrency_changes_no_game() {
    check_pairing::<Chess>();
    check_pairing::<Xiangqi>();
}

#[test]
fn random_openings_differ_and_are_playable() {
    let keys = |seed| {
        let checked = openings::<Xiangqi>(seed).take(10).inspect(|opening| {
            assert_eq!((opening.moves().len(), opening.outcome()), (8, None));
        });
        checked.map(|opening| opening.position().key()).collect::<HashSet<_>>()
    };
    assert_eq!(keys(1).union(&keys(2)).count(), 20);

    let arrays =
        RandomOpenings::<Chess>::chess960(0, 1).take(10).inspect(|opening| assert!(opening.start().is_chess960()));
    assert_eq!(arrays.map(|opening| opening.start().fen()).collect::<HashSet<_>>().len(), 10);
}

#[test]
fn a_sequential_test_ends_the_match_with_its_verdict() {
    let adjudication = Adjudication { win: "400,2".parse().ok(), draw: None, max_moves: Some(60) };
    let settings = MatchSettings { games: 1000, sprt: "0,200".parse().ok(), adjudication, ..SHORT };
    for (nodes, verdict) in [([2000, 1], Verdict::Passed), ([1, 2000], Verdict::Failed)] {
        let (standing, Ok(())) =
            start::<Chess>(nodes, settings).run::<Infallible>(openings(1), &Signals::default(), |_, _| Ok(()));
        assert_eq!(standing.sprt().unwrap().verdict, Some(verdict));
        assert!(standing.tally.games() < 100);
    }
}

#[test]
fn a_failing_report_ends_the_match() {
    let endless = MatchSettings { games: u32::MAX, concurrency: 2, ..SHORT };
    let (standing, result) = start::<Chess>([1, 1], endless).run(openings(1), &Signals::default(), |_, _| Err("full"));
    assert_eq!((standing.tally.games(), result), (1, Err("full")));
}
