//! Typed moves in every notation. The first line may be a FEN to play them from.
#![no_main]

use riverrook_rules::notation::read_moves;
use riverrook_rules::{Chess, Game, Notation, Xiangqi};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (fen, moves) = text.split_once('\n').unwrap_or(("", text));
    play::<Chess>(fen, moves);
    play::<Xiangqi>(fen, moves);
});

fn play<G: Game>(fen: &str, text: &str) {
    let mut position = G::from_fen(fen).unwrap_or_else(|_| G::start());
    assert!(position.read_move(text).ok().is_none_or(|mv| position.is_legal(mv)));
    for mv in read_moves(&position, text).unwrap_or_default() {
        for notation in Notation::all_for(G::KIND) {
            assert_eq!(position.read_move_as(&position.write_move(mv, notation), notation), Ok(mv));
        }
        position.play(mv).expect("a move that is read is legal");
    }
}
