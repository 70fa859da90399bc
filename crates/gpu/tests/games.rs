//! Each test runs on the emulator, and also on a GPU if the build and the machine have one.

use riverrook_engine::{EngineGame, Network};
use riverrook_gpu::{Games, Gpu, Played};
use riverrook_kernels::play::{End, Pace};
use riverrook_rules::{Bitboard, Chess, History, Xiangqi};

fn devices() -> impl Iterator<Item = Gpu> {
    [Gpu::emulated()].into_iter().chain(Gpu::open().ok()).inspect(|gpu| println!("on {}", gpu.name()))
}

fn one_warp<G: EngineGame>(gpu: &Gpu, network: &Network<G>, ticks: u32) -> Games<G> {
    Games::paced(gpu, network, Pace { ticks, ..Games::<G>::PACE }, Some(1)).unwrap()
}

fn random_network<G: EngineGame>(width: usize) -> Network<G> {
    let (mut rng, mut weights) = (fastrand::Rng::with_seed(1), G::built_in_network().weights());
    weights.hidden = (0..G::inputs().count() * width).map(|_| rng.i8(-40..=40)).collect();
    weights.hidden_bias = (0..width).map(|_| rng.i16(-100..=100)).collect();
    weights.output = (0..weights.output_bias.len() * 2 * width).map(|_| rng.i16(-9..=9)).collect();
    Network::new(&weights).unwrap()
}

fn evaluations_are_the_engines<G: EngineGame>() {
    for gpu in devices() {
        let mut games = one_warp(&gpu, &G::built_in_network(), 37);
        for network in [G::built_in_network(), random_network(96).into(), random_network(288).into()] {
            games.set_network(&network).unwrap();
            let mut checked = 0;
            for _ in 0..100 {
                games.play(20, false, 1).unwrap();
                for (position, value) in games.evaluations().unwrap() {
                    assert_eq!(value, position.network_output(&network), "{position:?}");
                    checked += 1;
                }
            }
            assert!(checked > 1000, "{checked}");
        }
    }
}

#[test]
fn chess_evaluations() {
    evaluations_are_the_engines::<Chess>();
}

#[test]
fn xiangqi_evaluations() {
    evaluations_are_the_engines::<Xiangqi>();
}

fn games_keep_the_rules_and_are_alike_on_each_device<G: EngineGame>() {
    let play = |gpu: Gpu| {
        let mut games = one_warp(&gpu, &G::built_in_network(), 15_000);
        let mut played = games.play(20, false, 5).unwrap();
        assert!(played.iter().all(|game| game.end != End::BrokenOff));
        played.extend(games.play(20, true, 5).unwrap());
        played.sort_by_key(|game| format!("{game:?}"));
        played
    };
    let by_device: Vec<Vec<Played>> = devices().map(play).collect();
    assert!(by_device.iter().all(|played| *played == by_device[0]));

    let mut ended_by_rule = 0;
    for Played { end, opening, moves } in &by_device[0] {
        let mut history = History::<G>::default();
        for &mv in opening.iter().chain(moves.iter().map(|(mv, _)| mv)) {
            assert_eq!(history.outcome(), None, "{:?}", history.position());
            history.push(mv).unwrap();
        }
        let (mover, score) = (!history.position().turn(), moves.last().unwrap().1);
        let pieces = history.position().occupied().count();
        match (history.outcome(), end) {
            (Some(_), End::BrokenOff) => {}
            (Some(outcome), _) => assert_eq!(End::from(outcome.winner), *end, "{:?}", history.position()),
            (None, End::BrokenOff) => {
                assert!(pieces == 16 || !(350..900).contains(&score.0.abs()), "{pieces} {score:?}");
            }
            (None, End::Won(winner)) => assert!(score.0 * if *winner == mover { 1 } else { -1 } >= 1400, "{score:?}"),
            (None, End::Drawn) => assert!(score.0.abs() < 350, "{score:?}"),
        }
        ended_by_rule += usize::from(history.outcome().is_some());
    }
    assert!(by_device[0].iter().any(|game| game.end == End::BrokenOff));
    assert!(by_device[0].len() > 30 && ended_by_rule > 0, "{} games, {ended_by_rule} by rule", by_device[0].len());
}

#[test]
fn chess_games() {
    games_keep_the_rules_and_are_alike_on_each_device::<Chess>();
}

#[test]
fn xiangqi_games() {
    games_keep_the_rules_and_are_alike_on_each_device::<Xiangqi>();
}
