//! From a set-up xiangqi position to a trusted one.

use alloc::vec::Vec;

use super::{Xiangqi, attacks};
use crate::{Bitboard, Color, Fault, Game, Piece, Role, Setup, Square};

pub(super) fn can_stand(piece: Piece, square: Square) -> bool {
    let square = square.relative_to::<Xiangqi>(piece.color());
    let (file, rank) = (square.file::<Xiangqi>(), square.rank::<Xiangqi>());
    match piece.role() {
        Role::King => matches!((file, rank), (3..=5, 0..=2)),
        Role::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
        Role::Bishop => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Role::Pawn => matches!((file, rank), (0 | 2 | 4 | 6 | 8, 3 | 4) | (_, 5..)),
        Role::Knight | Role::Rook | Role::Cannon => true,
        Role::Queen => false,
    }
}

pub(super) fn position(setup: &Setup) -> Result<Xiangqi, Vec<Fault>> {
    let mut faults = setup.placement_faults::<Xiangqi>(|role| match role {
        Role::King => 1,
        Role::Pawn => 5,
        _ => 2,
    });
    faults.extend(setup.castling.chars().map(|letter| Fault::Castling { letter }));
    if setup.chess960 {
        faults.push(Fault::NoChess960);
    }

    let mut position = Xiangqi::new(setup);
    for color in Color::ALL {
        let uncrossed = position.by_piece(Role::Pawn.of(color)) & attacks::HALVES[color.index()];
        let doubled = (uncrossed & uncrossed << Xiangqi::FILES).squares();
        faults.extend(doubled.map(|square| Fault::DoubledPawns { color, square: square.name::<Xiangqi>() }));
    }

    let kings = position.by_role(Role::King);
    let attackers = |color| match position.by_piece(Role::King.of(color)).first() {
        Some(king) => position.king_attackers(color, king, position.occupied()),
        None => 0,
    };
    let (of_mover, of_opponent) = (attackers(setup.turn), attackers(!setup.turn));
    if (of_opponent & kings).any() {
        faults.push(Fault::KingsFacing);
    }
    if (of_opponent & !kings).any() {
        faults.push(Fault::OpponentInCheck { color: !setup.turn });
    }

    position.checkers = of_mover;
    if faults.is_empty() { Ok(position) } else { Err(faults) }
}
