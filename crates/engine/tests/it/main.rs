mod endings;
mod exchange;
mod levels;
mod marks;
mod mates;
mod network;
mod search;

use riverrook_rules::notation::read_moves;
use riverrook_rules::{Game, History};

pub fn played<G: Game>(fen: &str, moves: &str) -> History<G> {
    let mut history = History::new(G::from_fen(fen).unwrap());
    for mv in read_moves(history.start(), moves).unwrap() {
        history.push(mv).unwrap();
    }
    history
}
