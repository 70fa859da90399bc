use std::collections::HashSet;

use fastrand::Rng;
use riverrook_engine::{Engine, EngineGame, Level, Limits, Signals};
use riverrook_rules::{Chess, Color, Game, GameKind, History, Move, Notate, Role, Setup, Xiangqi};

use crate::played;

fn level(number: i64) -> Level {
    Level::new(number).unwrap()
}

fn choose<G: EngineGame>(engine: &mut Engine<G>, history: &History<G>, level: Level, seed: u64) -> Move {
    engine.set_level(level);
    engine.set_seed(seed);
    let limits = Limits { nodes: (level == Level::TOP).then_some(2000), ..Limits::default() };
    engine.search(history, &limits, &Signals::default(), &mut |_| {}).best().unwrap()
}

fn openings_vary_by_seed_alone<G: EngineGame>() {
    let opening = |engine: &mut Engine<G>, level, seed| {
        engine.new_game();
        let mut history = History::default();
        for _ in 0..4 {
            history.push(choose(engine, &history, level, seed)).unwrap();
        }
        history.moves().to_vec()
    };
    let (mut plain, mut large) = (Engine::new(), Engine::new());
    large.set_threads(2);
    large.set_hash(2).unwrap();
    for level in [1, 8, 15].map(level) {
        let openings: HashSet<_> = (0..8).map(|seed| opening(&mut plain, level, seed)).collect();
        assert!(openings.len() >= 4, "level {level}");
        assert_eq!(opening(&mut large, level, 3), opening(&mut plain, level, 3));
    }
}

#[test]
fn a_seed_decides_the_game_whatever_the_settings() {
    openings_vary_by_seed_alone::<Chess>();
    openings_vary_by_seed_alone::<Xiangqi>();
}

fn mates_are_seen<G: EngineGame>() {
    let (mut rng, mut engine, mut chances) = (Rng::with_seed(6), Engine::<G>::new(), 0);
    let wins = |position: &G, mv| position.after(mv).outcome_without_moves().is_some_and(|end| end.winner.is_some());
    while chances < 100 {
        let mut history = History::<G>::default();
        while history.outcome().is_none() {
            let (position, moves) = (history.position(), history.position().legal_moves());
            if moves.iter().any(|&mv| wins(position, mv)) {
                let mv = choose(&mut engine, &history, level(rng.i64(6..=12)), rng.u64(..));
                assert!(wins(position, mv), "{}", position.fen());
                chances += 1;
            }
            history.push(rng.choice(moves).unwrap()).unwrap();
        }
    }
}

#[test]
fn from_level_six_mate_in_one_is_never_missed() {
    mates_are_seen::<Chess>();
    mates_are_seen::<Xiangqi>();
}

#[test]
fn from_level_six_a_rook_mates_a_bare_king() {
    let (mut rng, mut engine, mut defender) = (Rng::with_seed(7), Engine::<Chess>::new(), Engine::new());
    let mut random_start = || {
        let mut setup = Setup::default();
        for piece in [Role::King.of(Color::White), Role::Rook.of(Color::White), Role::King.of(Color::Black)] {
            setup.board[rng.usize(..Chess::SQUARES)] = Some(piece);
        }
        Chess::from_setup(&setup).ok().filter(|position| position.pieces().count() == 3)
    };
    let starts = std::iter::repeat_with(&mut random_start).flatten();
    for (seed, start) in (0..20).zip(starts) {
        let (mut history, level) = (History::new(start), level(6 + seed as i64 % 10));
        while history.outcome().is_none() {
            let mv = match history.position().turn() {
                Color::White => choose(&mut engine, &history, level, seed),
                Color::Black => choose(&mut defender, &history, Level::TOP, 0),
            };
            history.push(mv).unwrap();
        }
        assert_eq!(history.outcome().unwrap().winner, Some(Color::White), "level {level}: {}", history.start().fen());
    }
}

#[test]
fn even_the_lowest_level_takes_back_a_queen() {
    let (history, mut engine) = (played::<Chess>(Chess::START_FEN, "e4 e5 Qh5 Nc6 Qxe5+"), Engine::new());
    let recapture = history.position().read_move("Nxe5").unwrap();
    assert!((0..40).all(|seed| choose(&mut engine, &history, Level::LOWEST, seed) == recapture));
}

#[test]
fn a_long_backward_capture_is_missed_more_than_its_mirror_image() {
    let mut engine = Engine::new();
    let mut misses = |fen| {
        let history = played::<Chess>(fen, "");
        let misses = |&seed: &u64| history.position().captured(choose(&mut engine, &history, level(2), seed)).is_none();
        (0..200).filter(misses).count()
    };
    let forward = misses("1r4k1/5ppp/n7/8/8/8/R4PPP/1N4K1 w");
    let backward = misses("1r4k1/5ppp/R7/8/8/8/n4PPP/1N4K1 w");
    assert!(forward > 10 && backward > forward + 15, "{forward} {backward}");
}

#[test]
fn ratings_rise_and_name_their_levels() {
    for game in GameKind::ALL {
        assert!(Level::all().all(|level| Level::rated(level.rating(game), game) == level));
        assert!(Level::all().is_sorted_by_key(|level| level.rating(game)));
    }
}
