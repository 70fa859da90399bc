//! From a set-up chess position to a trusted one.

use alloc::vec::Vec;

use super::{Chess, attacks, castling};
use crate::{Bitboard, Color, Fault, Game, Role, Setup, Square};

const MOST_PIECES: usize = 16;

pub(super) fn position(setup: &Setup) -> Result<Chess, Vec<Fault>> {
    let mut faults = setup.placement_faults::<Chess>(|role| match role {
        Role::King => 1,
        Role::Pawn => 8,
        _ => usize::MAX,
    });
    let mut position = Chess::with_pieces(setup);
    for color in Color::ALL {
        let count = position.by_color(color).count();
        if count > MOST_PIECES {
            faults.push(Fault::TooManyPieces { color, count });
        }
    }
    let checkers = |color: Color| match position.by_piece(Role::King.of(color)).first() {
        Some(king) => position.attackers_of_side(!color, king, position.occupied()),
        None => 0,
    };
    if checkers(!setup.turn).any() {
        faults.push(Fault::OpponentInCheck { color: !setup.turn });
    }
    position.checkers = checkers(setup.turn);
    if position.checkers.count() > 2 {
        faults.push(Fault::TooManyCheckers);
    }
    let (castling_rooks, chess960) = castling::read(setup, &position, &mut faults);
    if !faults.is_empty() {
        return Err(faults);
    }

    (position.castling_rooks, position.chess960) = (castling_rooks, chess960);
    position.key ^= castling::key(castling_rooks);
    if let Some(target) = setup.en_passant.filter(|&target| follows_double_step(&position, target)) {
        position.offer_en_passant(target);
    }
    Ok(position)
}

/// An en passant square that no double step can have left is dropped, like one that no pawn can use.
fn follows_double_step(position: &Chess, target: Square) -> bool {
    let them = !position.turn;
    let beyond = |color| attacks::advance(u64::of(target), color, 0);
    target.rank::<Chess>() == them.pick(2, 5)
        && (beyond(them) & position.by_piece(Role::Pawn.of(them))).any()
        && !((u64::of(target) | beyond(!them)) & position.occupied()).any()
}
