//! From a set-up chess position to a trusted one.

use cozy_chess as cozy;

use super::{Chess, attackers, castling, cozy_color, cozy_square};
use crate::{Bitboard, Color, Fault, Game, Piece, Role, Setup};

const MOST_PIECES: usize = 16;

pub(super) fn position(setup: &Setup) -> Result<Chess, Vec<Fault>> {
    let mut faults = setup.placement_faults::<Chess>(|role| match role {
        Role::King => 1,
        Role::Pawn => 8,
        _ => usize::MAX,
    });
    for color in Color::ALL {
        let count = squares_where(setup, |piece| piece.color() == color).count();
        if count > MOST_PIECES {
            faults.push(Fault::TooManyPieces { color, count });
        }
    }
    if checkers(setup, !setup.turn).any() {
        faults.push(Fault::OpponentInCheck { color: !setup.turn });
    }
    if checkers(setup, setup.turn).count() > 2 {
        faults.push(Fault::TooManyCheckers);
    }
    let (castle_rights, chess960) = castling::read(setup, &mut faults);
    if !faults.is_empty() {
        return Err(faults);
    }

    let mut builder = cozy::BoardBuilder {
        board: std::array::from_fn(|index| {
            setup.board[index].map(|piece| (cozy::Piece::index(piece.role().index()), cozy_color(piece.color())))
        }),
        side_to_move: cozy_color(setup.turn),
        castle_rights,
        en_passant: setup.en_passant.map(cozy_square),
        halfmove_clock: 0,
        fullmove_number: setup.move_number.max(1),
    };
    // An en passant square that no double step can have left is dropped, like one that no pawn can use.
    let board = builder.build().or_else(|_| {
        builder.en_passant = None;
        builder.build()
    });
    let board = board.map_err(|error| vec![Fault::Syntax { detail: error.to_string() }])?;
    Ok(Chess::new(board, setup.quiet_plies, chess960))
}

fn squares_where(setup: &Setup, wanted: impl Fn(Piece) -> bool) -> u64 {
    setup
        .pieces()
        .filter(|&(piece, square)| wanted(piece) && square.index() < Chess::SQUARES)
        .fold(0, |squares, (_, square)| squares | u64::of(square))
}

/// The enemy pieces that attack a side's king, if it has one.
fn checkers(setup: &Setup, color: Color) -> u64 {
    let side = |color| squares_where(setup, |piece| piece.color() == color);
    let by_role = |role| squares_where(setup, |piece| piece.role() == role);
    let Some(king) = (by_role(Role::King) & side(color)).first() else { return 0 };
    attackers(king, side(color) | side(!color), by_role, side(Color::White)) & side(!color)
}
