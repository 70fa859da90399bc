//! Legal chess moves. Checks and pins narrow each piece's targets beforehand, so only the king's moves and en passant
//! have to be tried.

use super::{BACK_RANKS, Chess, attacks, castling};
use crate::{Bitboard, Color, Game, Move, MoveKind, Role, Square};

/// Where a set of targets is reached from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Square(Square),
    /// Each target from the pawn that is this much lower in square number.
    Pawns(isize),
}

impl Origin {
    /// The targets that are promotions.
    #[inline(always)]
    pub fn promoting(self, targets: u64) -> u64 {
        if matches!(self, Self::Pawns(_)) { targets & BACK_RANKS } else { 0 }
    }

    #[inline(always)]
    pub fn move_to(self, to: Square) -> Move {
        match self {
            Self::Square(from) => Move::new(from, to),
            Self::Pawns(step) => Move::new(Square::from_index(to.index().wrapping_add_signed(-step)), to),
        }
    }
}

impl Chess {
    /// Visits the legal moves of one kind as sets of targets. A pawn's target on a back rank stands for four moves.
    #[inline(always)]
    pub(super) fn generate(&self, kind: MoveKind, mut visit: impl FnMut(Origin, u64)) {
        let (us, king, occupied) = (self.turn, self.king(self.turn), self.occupied());
        let wanted = match kind {
            MoveKind::All => !self.by_color(us),
            MoveKind::Noisy => self.by_color(!us),
            MoveKind::Quiet => !occupied,
        };
        let answers = match self.checkers.first() {
            None => u64::MAX,
            Some(checker) if self.checkers == u64::of(checker) => self.checkers | attacks::between(king, checker),
            Some(_) => 0,
        };
        let pinned = self.pinned(king);
        let allowed = |from| wanted & answers & if pinned.has(from) { attacks::line(king, from) } else { u64::MAX };

        let pawns = self.by_piece(Role::Pawn.of(us));
        let (mut group, mut group_answers, mut waiting) = (pawns & !pinned, answers, (pawns & pinned).squares());
        // The free pawns move as one set, and then each pinned pawn along its own line.
        loop {
            self.generate_pawn_moves(kind, group, group_answers, &mut visit);
            let Some(pawn) = waiting.next() else { break };
            (group, group_answers) = (u64::of(pawn), answers & attacks::line(king, pawn));
        }
        for from in (self.by_piece(Role::Knight.of(us)) & !pinned).squares() {
            visit(Origin::Square(from), attacks::knight(from) & wanted & answers);
        }
        for from in (self.diagonal_sliders() & self.by_color(us)).squares() {
            visit(Origin::Square(from), attacks::bishop(from, occupied) & allowed(from));
        }
        for from in (self.straight_sliders() & self.by_color(us)).squares() {
            visit(Origin::Square(from), attacks::rook(from, occupied) & allowed(from));
        }

        let mut king_targets =
            (attacks::king(king) & wanted).filter(|to| self.is_safe(to, occupied ^ u64::of(king), 0));
        if kind != MoveKind::Noisy {
            king_targets |= (self.castling_rooks & self.by_color(us)).filter(|rook| self.may_castle(king, rook));
        }
        visit(Origin::Square(king), king_targets);
        if let Some(target) = self.en_passant.filter(|_| kind != MoveKind::Quiet) {
            self.en_passant_capturers(target).squares().for_each(|from| visit(Origin::Square(from), u64::of(target)));
        }
    }

    #[inline(always)]
    fn generate_pawn_moves(&self, kind: MoveKind, pawns: u64, allowed: u64, visit: &mut impl FnMut(Origin, u64)) {
        let (us, empty, forward) = (self.turn, !self.occupied(), attacks::forward(self.turn));
        let steps = attacks::advance(pawns, us, 0) & empty;
        let wanted = match kind {
            MoveKind::All => u64::MAX,
            MoveKind::Noisy => BACK_RANKS,
            MoveKind::Quiet => !BACK_RANKS,
        };
        visit(Origin::Pawns(forward), steps & wanted & allowed);
        if kind != MoveKind::Noisy {
            visit(Origin::Pawns(2 * forward), double_steps(us, steps) & empty & allowed);
        }
        if kind != MoveKind::Quiet {
            visit(Origin::Pawns(forward - 1), attacks::advance(pawns, us, -1) & self.by_color(!us) & allowed);
            visit(Origin::Pawns(forward + 1), attacks::advance(pawns, us, 1) & self.by_color(!us) & allowed);
        }
    }

    /// Whether a move between two squares of the board is legal, promotion aside.
    #[inline]
    pub(super) fn may_move(&self, from: Square, to: Square) -> bool {
        let (us, king, occupied) = (self.turn, self.king(self.turn), self.occupied());
        let Some(mover) = self.piece_at(from).filter(|piece| piece.color() == us) else { return false };
        if self.by_color(us).has(to) {
            return from == king && self.castling_rooks.has(to) && self.may_castle(king, to);
        }
        let reach = match mover.role() {
            Role::Pawn if self.en_passant == Some(to) => return self.en_passant_capturers(to).has(from),
            Role::Pawn => {
                let step = attacks::advance(u64::of(from), us, 0) & !occupied;
                step | double_steps(us, step) & !occupied | attacks::pawn(us, from) & occupied
            }
            Role::Knight => attacks::knight(from),
            Role::Bishop => attacks::bishop(from, occupied),
            Role::Rook => attacks::rook(from, occupied),
            Role::Queen => attacks::bishop(from, occupied) | attacks::rook(from, occupied),
            _ => attacks::king(from),
        };
        reach.has(to)
            && self.is_safe(if from == king { to } else { king }, occupied ^ u64::of(from) | u64::of(to), u64::of(to))
    }

    /// The pawns that may legally capture en passant on `target`.
    pub(super) fn en_passant_capturers(&self, target: Square) -> u64 {
        let (us, victim) = (self.turn, attacks::advance(u64::of(target), !self.turn, 0));
        let occupied = self.occupied() ^ victim | u64::of(target);
        let beside = attacks::pawn(!us, target) & self.by_piece(Role::Pawn.of(us));
        beside.filter(|from| self.is_safe(self.king(us), occupied ^ u64::of(from), 0))
    }

    #[inline]
    fn may_castle(&self, king: Square, rook: Square) -> bool {
        let (king_target, rook_target) = castling::landing_squares(Move::new(king, rook));
        let way = |from, to| attacks::between(from, to) | u64::of(to);
        // The rook is lifted too: in Chess960 it may be all that shields the king's landing square.
        let others = self.occupied() ^ u64::of(king) ^ u64::of(rook);
        !((way(king, king_target) | way(rook, rook_target)) & others).any()
            && !self.in_check()
            && way(king, king_target).squares().all(|square| self.is_safe(square, others, 0))
    }

    /// Whether the mover's king would be safe on `square`, with the enemy on `captured` gone.
    #[inline(always)]
    fn is_safe(&self, square: Square, occupied: u64, captured: u64) -> bool {
        !(self.attackers_of_side(!self.turn, square, occupied) & !captured).any()
    }

    #[inline(always)]
    pub(super) fn attackers_of_side(&self, side: Color, square: Square, occupied: u64) -> u64 {
        let pawns = attacks::pawn(!side, square) & self.by_role(Role::Pawn);
        (pawns | self.piece_attackers(square, occupied)) & self.by_color(side) & occupied
    }

    /// The attackers of both sides other than pawns.
    #[inline(always)]
    pub(super) fn piece_attackers(&self, square: Square, occupied: u64) -> u64 {
        attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
            | attacks::king(square) & self.by_role(Role::King)
    }

    /// The pieces that stand alone between the mover's king and an enemy slider.
    #[inline(always)]
    fn pinned(&self, king: Square) -> u64 {
        let (diagonals, straights) = attacks::rays(king);
        let snipers = diagonals & self.diagonal_sliders() | straights & self.straight_sliders();
        (snipers & self.by_color(!self.turn)).squares().fold(0, |pinned, sniper| {
            let blockers = attacks::between(king, sniper) & self.occupied();
            pinned | if blockers & blockers.wrapping_sub(1) == 0 { blockers } else { 0 }
        })
    }

    #[inline(always)]
    pub(super) fn diagonal_sliders(&self) -> u64 {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline(always)]
    pub(super) fn straight_sliders(&self) -> u64 {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }
}

/// The second steps of the pawns whose first steps, from their starting rank, are among `steps`.
#[inline(always)]
fn double_steps(color: Color, steps: u64) -> u64 {
    attacks::advance(steps & color.pick(0xff << 16, 0xff << 40), color, 0)
}
