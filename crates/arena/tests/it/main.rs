mod games;
mod matches;
mod players;

use riverrook_rules::{Game, History};

/// The game after `moves`, from the start position if `fen` is empty.
fn history<G: Game>(fen: &str, moves: &str) -> History<G> {
    let mut history = History::new(if fen.is_empty() { G::start() } else { G::from_fen(fen).unwrap() });
    for text in moves.split_whitespace() {
        history.push(history.position().read_move(text).unwrap()).unwrap();
    }
    history
}
