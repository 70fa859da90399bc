//! Most nodes are leaves, and all that a leaf needs is its score and to know that the game goes on. Both can nearly
//! always be seen without playing the move, which makes a search several times faster.
//!
//! Where a glance is not sure, the rules are asked.

use riverrook_rules::{Bitboard, Color, Game, Move, Role, Square};

use crate::Tables;

/// For each square, whether it is on a king's file, rank or diagonals, or a knight's move from it. In both games a move
/// that touches none of these neither checks that king nor exposes it.
type Zone = [bool; 128];

/// What holds for all the moves of one position.
#[derive(Clone, Copy)]
pub(crate) struct Glance {
    /// The opponent's king's.
    zone: &'static Zone,
}

impl Glance {
    /// `None` unless the opponent has two free pawns. A plain move takes or blocks at most one of them.
    #[inline]
    pub fn new<G: Game>(position: &G) -> Option<Self> {
        let opponent = !position.turn();
        free_pawns(position, opponent).nth(1).map(|_| Self { zone: zone(position, opponent) })
    }

    /// What `mv` adds to the score by `tables`, if it is a plain move that is sure to have a legal reply.
    #[inline(always)]
    pub fn change<G: Game>(self, position: &G, mv: Move, tables: &Tables<G>) -> Option<i32> {
        let (from, to) = (mv.from(), mv.to());
        let (mover, victim) = (position.mover(mv), position.piece_at(to));
        // In castling a piece on the target is not captured, and en passant captures one that is not there.
        let is_plain = position.captured(mv).is_some() == victim.is_some() && position.promotion(mv).is_none();
        if !is_plain || (self.zone[from.index()] | self.zone[to.index()]) && gives_check(position, mv) {
            return None;
        }
        debug_assert!(!position.gives_check(mv) && position.after(mv).count_moves() > 0);
        let taken = victim.map_or(0, |victim| tables.score((victim, to)));
        Some(tables.score((mover, to)) - tables.score((mover, from)) - taken)
    }
}

/// Whether the side to move is seen to have a legal move.
#[inline]
pub(crate) fn surely_moves<G: Game>(position: &G) -> bool {
    !position.in_check() && free_pawns(position, position.turn()).next().is_some()
}

/// The pawns that can step forward unless their king is in check.
#[inline]
fn free_pawns<G: Game>(position: &G, color: Color) -> impl Iterator<Item = Square> {
    let (zone, forward) = (zone(position, color), color.pick(1, -1) * G::FILES as isize);
    position.by_piece(Role::Pawn.of(color)).squares().filter(move |from| {
        let to = from.index().wrapping_add_signed(forward);
        to < G::SQUARES && !zone[from.index()] && !zone[to] && position.piece_at(Square::from_index(to)).is_none()
    })
}

/// Kept out of line, so that its work is not done ahead for the many moves that have no need of it.
#[inline(never)]
fn gives_check<G: Game>(position: &G, mv: Move) -> bool {
    position.gives_check(mv)
}

#[inline]
fn zone<G: Game>(position: &G, color: Color) -> &'static Zone {
    let zones: &'static [Zone; Square::MAX_COUNT] = &const { zones(G::FILES) };
    &zones[position.king(color).index()]
}

const fn zones(files: usize) -> [Zone; Square::MAX_COUNT] {
    let mut zones = [[false; _]; _];
    let mut pair = 0;
    while pair < Square::MAX_COUNT * Square::MAX_COUNT {
        let (king, square) = (pair / Square::MAX_COUNT, pair % Square::MAX_COUNT);
        let (across, up) = ((king % files).abs_diff(square % files), (king / files).abs_diff(square / files));
        zones[king][square] = across == up || across * up == 0 || across * up == 2;
        pair += 1;
    }
    zones
}
