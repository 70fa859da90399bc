use fastrand::Rng;
use riverrook_engine::{Engine, EngineGame, Limits, Signals};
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
