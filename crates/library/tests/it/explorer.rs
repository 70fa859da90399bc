use riverrook_library::{Filter, Library, Owner};
use riverrook_rules::notation::read_history;
use riverrook_rules::{Chess, Game, Notation, Xiangqi};

use crate::{HOME, import, import_as, library};

/// The number of games, then each move with its games, wins, draws and losses.
fn explored<G: Game>(library: &Library, owner: &Owner, moves: &str) -> String {
    let history = read_history(G::start(), moves, G::DEFAULT_NOTATION).unwrap();
    let explored = library.explore(owner, &Filter::default(), history.position(), 1).unwrap();
    let moves = explored.moves.iter().map(|(mv, it)| {
        let text = history.position().write_move(*mv, Notation::Coordinate);
        format!(", {text} {} +{} ={} -{}", it.games, it.white, it.draws, it.black)
    });
    format!("{}{}", explored.total.games, String::from_iter(moves))
}

#[test]
fn games_count_by_any_move_order_and_once_for_each_move() {
    let (library, _folder) = library();
    let games = "1. d4 d5 2. Nf3 Nf6 1-0\n\n1. Nf3 d5 2. d4 Nf6 1/2-1/2\n\n1. d4 d5 2. Nf3 *\n\n\
                 1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 0-1";
    import(&library, games);
    assert_eq!(explored::<Chess>(&library, HOME, "Nf3 d5 d4"), "3, g8f6 2 +1 =1 -0");
    assert_eq!(explored::<Chess>(&library, HOME, ""), "4, g1f3 2 +0 =1 -1, d2d4 2 +1 =0 -0, e2e4 1 +0 =0 -1");
}

#[test]
fn in_xiangqi_a_mirrored_opening_is_the_same() {
    let (library, _folder) = library();
    import(&library, "1. C2=5 H8+7 1-0\n\n1. C8=5 H2+3 0-1\n\n1. C8=5 H8+7 *");
    assert_eq!(explored::<Xiangqi>(&library, HOME, ""), "3, h2e2 3 +1 =0 -1");
    assert_eq!(explored::<Xiangqi>(&library, HOME, "C2=5"), "3, h9g7 2 +1 =0 -1, b9c7 1 +0 =0 -0");
    assert_eq!(explored::<Xiangqi>(&library, HOME, "C8=5"), "3, b9c7 2 +1 =0 -1, h9g7 1 +0 =0 -0");
}

#[test]
fn only_the_owners_listed_games_count() {
    let (library, _folder) = library();
    let [one, other] = ["one", "other"].map(|token| Owner::visitor(token, 9));
    import(&library, "1. e4 1-0\n\n1. c4 1-0");
    import_as(&library, &one, &[("", "1. d4 0-1")]);
    library.delete(HOME, &[2]).unwrap();
    let seen = [HOME, &one, &other].map(|owner| explored::<Chess>(&library, owner, ""));
    assert_eq!(seen, ["1, e2e4 1 +1 =0 -0", "1, d2d4 1 +0 =0 -1", "0"]);
}
