//! Coordinates, as engines speak them: `e2e4`, `e7e8q`, `h2e2`.
//!
//! `first_rank` is the number of White's back rank. It is [`Game::FIRST_RANK`] but for the xiangqi programs that count
//! from 1.

use alloc::string::String;

use crate::{Game, Move, Role, Square};

/// Writes a legal move, or `0000` for the null move.
pub fn write<G: Game>(position: &G, mv: Move, first_rank: usize) -> String {
    if mv.is_null() {
        return "0000".into();
    }
    let mut text = mv.from().name_counting_from::<G>(first_rank);
    text += &position.written_target(mv).name_counting_from::<G>(first_rank);
    text.extend(position.promotion(mv).map(|role| role.letter().to_ascii_lowercase()));
    text
}

/// Reads a legal move. Castling as king-takes-rook is understood in ordinary chess too.
pub fn read<G: Game>(position: &G, text: &str, first_rank: usize) -> Option<Move> {
    let (from, rest) = Square::parse_prefix::<G>(text, first_rank)?;
    let (to, rest) = Square::parse_prefix::<G>(rest, first_rank)?;
    let promotion = match *rest.as_bytes() {
        [] => None,
        [letter] => Some(Role::from_letter(letter.into())?),
        _ => return None,
    };
    let plain = Move::new(from, to);
    let mv = promotion.map_or(plain, |role| plain.promoting_to(role));
    Some(mv)
        .filter(|&mv| position.is_legal(mv))
        .or_else(|| {
            position.legal_moves().into_iter().find(|&mv| mv.from() == from && position.written_target(mv) == to)
        })
        .filter(|&mv| position.promotion(mv) == promotion)
}
