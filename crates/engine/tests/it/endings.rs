use fastrand::Rng;
use riverrook_engine::ending::{self, Material, Tables};
use riverrook_engine::{Engine, EngineGame, Knowledge, Limits, Proven, Score, Signals};
use riverrook_rules::{Bitboard, Chess, Color, Game, History, Role, Setup, Square, Xiangqi};

/// White is to move, with nothing under attack.
fn random_start<G: Game>(white: &[Role], black: &[Role], rng: &mut Rng) -> G {
    let sides = [(Color::White, white), (Color::Black, black)];
    let pieces = sides.map(|(color, roles)| roles.iter().chain(&[Role::King]).map(move |role| role.of(color)));
    loop {
        let mut setup = Setup::default();
        for piece in pieces.clone().into_iter().flatten() {
            let free = |&square: &Square| G::can_stand(piece, square) && setup.board[square.index()].is_none();
            let square = rng.choice(Vec::from_iter(Square::all::<G>().filter(free))).unwrap();
            setup.board[square.index()] = Some(piece);
        }
        let Ok(position) = G::from_setup(&setup) else { continue };
        let attacked = |at| (position.attackers(at, position.occupied()) & position.by_color(Color::Black)).any();
        if !position.is_dead() && !position.by_color(Color::White).squares().any(attacked) {
            return position;
        }
    }
}

fn assert_wins<G: EngineGame>(white: &[Role], black: &[Role]) {
    let (mut rng, mut engines) = (Rng::with_seed(1), [Engine::<G>::new(), Engine::new()]);
    let limits = Limits { nodes: Some(20_000), ..Limits::default() };
    for _ in 0..4 {
        let mut history = History::new(random_start::<G>(white, black, &mut rng));
        while history.outcome().is_none() {
            let engine = &mut engines[history.position().turn().index()];
            history.push(engine.search(&history, &limits, &Signals::default(), &mut |_| {}).best().unwrap()).unwrap();
        }
        assert_eq!(history.outcome().unwrap().winner, Some(Color::White), "{}", history.start().fen());
    }
}

#[test]
fn a_bare_king_is_mated() {
    assert_wins::<Chess>(&[Role::Queen], &[]);
    assert_wins::<Chess>(&[Role::Rook], &[]);
    assert_wins::<Chess>(&[Role::Bishop; 2], &[]);
    assert_wins::<Chess>(&[Role::Bishop, Role::Knight], &[]);
}

#[test]
fn two_knights_are_known_to_be_too_little_and_a_pawn_is_left_to_the_network() {
    let known = |fen| Chess::from_fen(fen).unwrap().known_score().map(|score| score.0.signum());
    assert_eq!(known("8/8/8/4k3/8/8/8/1NN1K3 w"), Some(0));
    assert_eq!(known("8/8/8/4k3/8/8/8/1NB1K3 b"), Some(-1));
    assert_eq!(known("1nb1k3/8/8/8/4K3/8/8/8 b"), Some(1));
    assert_eq!(known("8/8/8/4k3/8/8/P7/2B1K3 w"), None);
    assert_eq!(known("8/p7/8/4k3/8/8/8/R3K3 w"), None);
}

#[test]
fn a_chariot_beats_two_advisors() {
    assert_wins::<Xiangqi>(&[Role::Rook], &[Role::Advisor; 2]);
}

fn samples<G: EngineGame>(material: Material, count: usize) -> impl Iterator<Item = G> {
    let mut rng = Rng::with_seed(2);
    (0..count).filter_map(move |_| G::endings().position(material, rng.usize(..)))
}

/// The result by the rules, or else that of the best move.
fn one_ply_deeper<G: EngineGame>(position: &G) -> Option<Proven> {
    match position.outcome_without_moves() {
        Some(outcome) => Some(outcome.winner.map_or(Proven::Draw, |_| Proven::Loss)),
        None => position.legal_moves().into_iter().map(|mv| -ending::probe(&position.after(mv)).unwrap()).max(),
    }
}

fn every_result_follows_from_the_next<G: EngineGame>() {
    assert!(G::endings().materials().count() > 30);
    for position in G::endings().materials().flat_map(|material| samples::<G>(material, 1000)) {
        assert_eq!(ending::probe(&position), one_ply_deeper(&position), "{position:?}");
    }
}

#[test]
fn the_tables_agree_with_themselves() {
    every_result_follows_from_the_next::<Chess>();
    every_result_follows_from_the_next::<Xiangqi>();
}

fn is_solved_as_shipped<G: EngineGame>(letters: &str) {
    let mut tables = Tables::<G>::EMPTY;
    tables.solve(Material::named(letters).unwrap());
    for position in tables.materials().flat_map(|material| samples::<G>(material, 3000)) {
        assert_eq!(tables.probe(&position), ending::probe(&position), "{position:?}");
    }
    for (name, file) in tables.files() {
        assert!(std::fs::read(&name).unwrap() == file, "{name}");
    }
}

#[test]
fn the_solver_gives_the_shipped_tables() {
    is_solved_as_shipped::<Chess>("P");
    is_solved_as_shipped::<Xiangqi>("Nab");
}

fn score<G: EngineGame>(fen: &str) -> Score {
    let (history, limits) =
        (History::new(G::from_fen(fen).unwrap()), Limits { nodes: Some(2000), ..Limits::default() });
    Engine::new().search(&history, &limits, &Signals::default(), &mut |_| {}).lines[0].score
}

#[test]
fn the_textbooks_draws_score_nothing_and_its_wins_a_lot() {
    assert_eq!(score::<Chess>("7k/8/8/7P/4K3/8/8/5B2 w"), Score::Cp(0), "the wrong bishop");
    assert_eq!(score::<Xiangqi>("4k4/9/9/9/9/9/9/4C4/9/3K5 w"), Score::Cp(0), "a lone cannon");
    assert_eq!(score::<Xiangqi>("2bak4/4a4/4b4/9/9/9/9/9/R8/3K5 w"), Score::Cp(0), "a chariot against the full guard");
    assert_eq!(score::<Xiangqi>("3k5/9/8b/9/9/9/9/9/4K4/1N7 b"), Score::Cp(0), "a horse against an elephant");
    assert!(
        matches!(score::<Xiangqi>("4k4/4a4/9/9/9/9/9/9/9/1N1K5 w"), Score::Cp(200..)),
        "a horse against an advisor"
    );
    let guarded = score::<Xiangqi>("2bak4/4a4/4b4/9/9/9/9/4B4/R3A4/3AK1B2 w");
    assert!(matches!(guarded, Score::Cp(0..100)), "a chariot with its own guard: {guarded:?}");
}
