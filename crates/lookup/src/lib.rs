//! Chess moves that are looked up and not searched: opening [books](Book) and endgame [tablebases](Syzygy).
//!
//! Both take a position of either game, and know nothing of xiangqi's.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

mod book;
mod syzygy;

pub use book::{Book, BookError};
use riverrook_rules::{Color, Game, GameKind, Role};
use shakmaty::{CastlingMode, FromSetup, PositionError};
pub use syzygy::Syzygy;

/// Whether the two formats hold positions of a game.
pub const fn covers(game: GameKind) -> bool {
    match game {
        GameKind::Chess => true,
        GameKind::Xiangqi => false,
    }
}

/// A chess position as the library that reads both formats wants it.
fn to_shakmaty<G: Game>(position: &G) -> Option<shakmaty::Chess> {
    if !covers(G::KIND) {
        return None;
    }
    let ours = position.to_setup();
    let color = |color: Color| color.pick(shakmaty::Color::White, shakmaty::Color::Black);
    let square = |square: riverrook_rules::Square| shakmaty::Square::new(square.index() as u32);
    let setup = if ours.castling.is_empty() {
        // A search asks often, and only about such positions, so they are spared the trip through text.
        let mut setup = shakmaty::Setup::empty();
        for (piece, place) in position.pieces() {
            let role = shakmaty::Role::from_char(Role::letter(piece.role()))?;
            setup.board.set_piece_at(square(place), role.of(color(piece.color())));
        }
        (setup.turn, setup.ep_square) = (color(ours.turn), ours.en_passant.map(square));
        setup
    } else {
        position.explicit_fen().parse::<shakmaty::fen::Fen>().ok()?.into_setup()
    };
    shakmaty::Chess::from_setup(setup, CastlingMode::Chess960).or_else(PositionError::ignore_impossible_check).ok()
}
