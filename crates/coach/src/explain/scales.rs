//! Weighs a feature: the network evaluates the position as it is, and again with pieces put elsewhere.

use riverrook_engine::{EngineGame, Network, Value, exchange};
use riverrook_rules::{Bitboard, Color, Piece, Role, Square};

use super::board::Board;
use super::variation::Variation;
use crate::scale::Factor;

/// A feature is weighed in this many quiet positions of its line, since one evaluation is noisy.
const SAMPLES: usize = 3;
const SAMPLED_PLIES: usize = 7;
const CAPTURES: usize = 4;

/// What to put on some squares.
pub(super) type Edit = Vec<(Square, Option<Piece>)>;

/// The position after an edit, unless that is illegal, fills a square twice or puts a piece where it can be won.
pub(super) fn edited<G: EngineGame>(position: &G, edit: &Edit) -> Option<G> {
    let mut setup = position.to_setup();
    let rights = setup.castling.clone();
    for &(square, piece) in edit {
        if std::mem::replace(&mut setup.board[square.index()], piece).and(piece).is_some() {
            return None;
        }
    }
    setup.en_passant = None;
    // A king that is put back has not moved.
    for king in edit.iter().filter_map(|&(_, piece)| piece.filter(|piece| piece.role() == Role::King)) {
        setup.castling.extend(king.color().pick(['K', 'Q'], ['k', 'q']).into_iter().filter(|&it| !rights.contains(it)));
    }
    setup.castling = setup.castling.chars().filter(|&letter| setup.may_castle::<G>(letter)).collect();
    let edited = G::from_setup(&setup).ok().filter(|it: &G| !it.in_check())?;
    let is_lost = |square| edited.by_color(!edited.turn()).has(square) && edited.can_win_piece(square, 0);
    (!edit.iter().any(|&(square, _)| is_lost(square))).then_some(edited)
}

pub(super) fn moved<G: EngineGame>(position: &G, from: Square, to: Square) -> Edit {
    vec![(from, None), (to, position.piece_at(from))]
}

/// In the formulas' centipawns.
fn evaluation<G: EngineGame>(position: &G, side: Color) -> i32 {
    let network = G::built_in_network();
    let for_mover = Factor::fit(network.scale()).centipawns(settled(&network, position, CAPTURES));
    if position.turn() == side { for_mover } else { -for_mover }
}

/// The network does not reckon with a piece that can be won at once, so the greatest such capture is played out.
fn settled<G: EngineGame>(network: &Network<G>, position: &G, captures: usize) -> Value {
    let wins = position.legal_moves().into_iter().filter(|&mv| captures > 0 && exchange::at_least(position, mv, 1));
    let taken = wins
        .max_by_key(|&mv| exchange::gain(position, mv))
        .map(|mv| -settled(network, &position.after(mv), captures - 1));
    let standing = network.evaluate(position);
    taken.map_or(standing, |taken| taken.max(standing))
}

/// How much better `side` stands in a line, from a ply on, than in the positions that `otherwise` gives for its plies.
pub(super) fn weigh<G: EngineGame>(
    line: &Variation<G>,
    first: usize,
    side: Color,
    otherwise: impl Fn(usize) -> Option<G>,
) -> Option<i32> {
    let plies = (first..line.positions.len())
        .take(SAMPLED_PLIES)
        .filter(|&ply| line.capture_square(ply).is_none() && !line.positions[ply].in_check());
    let gains = plies.filter_map(|ply| {
        let other = otherwise(ply)?;
        Some(evaluation(&line.positions[ply], side) - evaluation(&other, side))
    });
    let gains = Vec::from_iter(gains.take(SAMPLES));
    gains.iter().sum::<i32>().checked_div(gains.len() as i32)
}
