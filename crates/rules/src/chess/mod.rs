//! Chess and Chess960.

pub mod attacks;
mod castling;
mod movegen;
mod validate;

use alloc::format;
use alloc::string::String;

use crate::{
    Bitboard, Color, Effect, Game, GameKind, Move, MoveKind, Outcome, Piece, Placed, PositionError, Reason, Role,
    Setup, Square, zobrist,
};

const BACK_RANKS: u64 = 0xff00_0000_0000_00ff;
const DARK_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

/// A chess position.
#[derive(Clone, derive_more::Debug)]
#[debug("{}", self.explicit_fen())]
// The alignment lets a GPU copy it in its widest words.
#[repr(align(16))]
pub struct Chess {
    by_role: [u64; Role::COUNT],
    by_color: [u64; 2],
    checkers: u64,
    /// The rooks that may still castle.
    castling_rooks: u64,
    key: u64,
    mailbox: [Option<Piece>; 64],
    /// Set only while the capture is legal.
    en_passant: Option<Square>,
    turn: Color,
    chess960: bool,
    quiet_plies: u16,
    move_number: u16,
}

impl Chess {
    /// The number of Chess960 start positions.
    pub const CHESS960_STARTS: u32 = 960;

    /// The Chess960 start position with this Scharnagl number; 518 is the ordinary one.
    pub fn chess960_start(number: u32) -> Option<Self> {
        // The number's digits, in mixed bases, place the bishops, the queen and the knights. King and rooks fill up.
        let digit = |lower: u32, base: u32| (number / lower % base) as usize;
        let knights = (0..4).flat_map(|left| (left..4).map(move |right| [left, right])).nth(number as usize / 96)?;
        let mut rank = [None; 8];
        (rank[2 * digit(1, 4) + 1], rank[2 * digit(4, 4)]) = (Some('b'), Some('b'));
        for (letter, place) in "qnnrkr".chars().zip([digit(16, 6), knights[0], knights[1], 0, 0, 0]) {
            *rank.iter_mut().filter(|letter| letter.is_none()).nth(place)? = Some(letter);
        }
        let rank: String = rank.into_iter().flatten().collect();
        Self::from_fen_with(&format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq", rank.to_uppercase()), true).ok()
    }

    /// Whether a legal move castles.
    #[inline]
    pub fn is_castling(&self, mv: Move) -> bool {
        self.by_color(self.turn).has(mv.to())
    }

    /// The square that a pawn may legally capture on en passant.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The pieces, the turn and the counters of a set-up position, without judging it.
    fn with_pieces(setup: &Setup) -> Self {
        let mut position = Self {
            by_role: [0; Role::COUNT],
            by_color: [0; 2],
            checkers: 0,
            castling_rooks: 0,
            key: setup.turn.pick(0, zobrist::BLACK_TO_MOVE),
            mailbox: [None; 64],
            en_passant: None,
            turn: setup.turn,
            chess960: false,
            quiet_plies: setup.quiet_plies,
            move_number: setup.move_number.max(1),
        };
        setup.pieces().filter(|(_, square)| square.index() < Self::SQUARES).for_each(|placed| position.drop(placed));
        position
    }

    #[inline(always)]
    fn lift(&mut self, (piece, square): Placed) -> Placed {
        self.toggle((piece, square));
        self.mailbox[square.index() % 64] = None;
        (piece, square)
    }

    #[inline(always)]
    fn drop(&mut self, (piece, square): Placed) {
        self.toggle((piece, square));
        self.mailbox[square.index() % 64] = Some(piece);
    }

    #[inline(always)]
    fn toggle(&mut self, (piece, square): Placed) {
        self.by_role[piece.role().index()] ^= u64::of(square);
        self.by_color[piece.color().index()] ^= u64::of(square);
        self.key ^= zobrist::placed((piece, square));
    }

    #[inline]
    fn revoke_castling(&mut self, rooks: u64) {
        if (self.castling_rooks & rooks).any() {
            self.key ^= castling::key(self.castling_rooks) ^ castling::key(self.castling_rooks & !rooks);
            self.castling_rooks &= !rooks;
        }
    }

    /// Sets the en passant square if the side to move can use it: only then does it make a position different.
    #[inline]
    fn offer_en_passant(&mut self, target: Square) {
        if (attacks::pawn(!self.turn, target) & self.by_piece(Role::Pawn.of(self.turn))).any()
            && self.en_passant_capturers(target).any()
        {
            self.en_passant = Some(target);
            self.key ^= en_passant_key(target);
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, progress: bool) {
        if let Some(target) = self.en_passant.take() {
            self.key ^= en_passant_key(target);
        }
        self.quiet_plies = if progress { 0 } else { self.quiet_plies.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(self.turn.pick(0, 1));
        self.turn = !self.turn;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }
}

/// Chess has no cannons, so their numbers are free.
#[inline]
fn en_passant_key(target: Square) -> u64 {
    zobrist::placed((Role::Cannon.of(Color::White), target))
}

impl Chess {
    #[inline]
    #[doc(hidden)]
    pub fn has_castling_rights(&self) -> bool {
        self.castling_rooks.any()
    }
}

impl Game for Chess {
    type Bits = u64;

    const KIND: GameKind = GameKind::Chess;
    const FILES: usize = 8;
    const RANKS: usize = 8;
    const FIRST_RANK: usize = 1;
    const START_FEN: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    const ROLES: &'static [Role] = &[Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];
    const MOVE_LIMIT: u16 = 100;
    const STALEMATE_LOSES: bool = false;
    const IS_SYMMETRIC: bool = false;
    const OTHER_ROLE_LETTERS: &'static [(char, Role)] = &[];
    const WHITE_LETTERS: &'static [&'static str] = &["w"];

    fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
        validate::position(setup).map_err(|faults| PositionError { game: Self::KIND, faults })
    }

    fn to_setup(&self) -> Setup {
        let castling = castling::letters(self, false);
        Setup { castling, en_passant: self.en_passant, chess960: self.chess960, ..Setup::of_board(self) }
    }

    fn explicit_fen(&self) -> String {
        Setup { castling: castling::letters(self, self.chess960), ..self.to_setup() }.to_fen::<Self>()
    }

    fn can_stand(piece: Piece, square: Square) -> bool {
        Self::ROLES.contains(&piece.role()) && (piece.role() != Role::Pawn || !BACK_RANKS.has(square))
    }

    fn is_chess960(&self) -> bool {
        self.chess960
    }

    #[inline]
    fn turn(&self) -> Color {
        self.turn
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index() % 64]
    }

    #[inline]
    fn by_color(&self, color: Color) -> u64 {
        self.by_color[color.index()]
    }

    #[inline]
    fn by_role(&self, role: Role) -> u64 {
        self.by_role[role.index()]
    }

    #[inline]
    fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    #[inline]
    fn move_number(&self) -> u16 {
        self.move_number
    }

    #[inline]
    fn checkers(&self) -> u64 {
        self.checkers
    }

    #[inline]
    fn attackers(&self, square: Square, occupied: u64) -> u64 {
        let pawns = |color: Color| attacks::pawn(!color, square) & self.by_piece(Role::Pawn.of(color));
        (pawns(Color::White) | pawns(Color::Black) | self.piece_attackers(square, occupied)) & occupied
    }

    #[inline(always)]
    fn for_each_move(&self, kind: MoveKind, mut visit: impl FnMut(Move)) {
        self.generate(
            kind,
            #[inline(always)]
            |origin, targets| {
                let promoting = if kind == MoveKind::Quiet { 0 } else { origin.promoting(targets) };
                for to in (targets ^ promoting).squares() {
                    visit(origin.move_to(to));
                }
                for to in promoting.squares() {
                    PROMOTIONS.into_iter().for_each(|role| visit(origin.move_to(to).promoting_to(role)));
                }
            },
        );
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.generate(
            MoveKind::All,
            #[inline(always)]
            |origin, targets| count += targets.count() + (PROMOTIONS.len() - 1) * origin.promoting(targets).count(),
        );
        count
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        mv.from().index() < Self::SQUARES
            && mv.to().index() < Self::SQUARES
            && (mv.underpromotion().is_none() || self.promotion(mv).is_some())
            && self.may_move(mv.from(), mv.to())
    }

    #[inline]
    fn captured(&self, mv: Move) -> Option<Role> {
        match self.piece_at(mv.to()) {
            Some(victim) => (victim.color() != self.turn).then_some(victim.role()),
            None => (self.en_passant == Some(mv.to()) && self.by_role(Role::Pawn).has(mv.from())).then_some(Role::Pawn),
        }
    }

    #[inline]
    fn promotion(&self, mv: Move) -> Option<Role> {
        (BACK_RANKS.has(mv.to()) && self.by_role(Role::Pawn).has(mv.from()))
            .then(|| mv.underpromotion().unwrap_or(Role::Queen))
    }

    #[inline]
    fn checking_squares(&self, role: Role) -> u64 {
        let (king, occupied) = (self.king(!self.turn), self.occupied());
        match role {
            Role::Pawn => attacks::pawn(!self.turn, king),
            Role::Knight => attacks::knight(king),
            Role::Bishop => attacks::bishop(king, occupied),
            Role::Rook => attacks::rook(king, occupied),
            Role::Queen => attacks::bishop(king, occupied) | attacks::rook(king, occupied),
            _ => 0,
        }
    }

    #[inline]
    fn gives_check(&self, mv: Move) -> bool {
        if self.is_castling(mv) || self.en_passant == Some(mv.to()) || self.promotion(mv).is_some() {
            return self.after(mv).in_check();
        }
        let occupied = self.occupied() ^ u64::of(mv.from()) | u64::of(mv.to());
        self.checking_squares(self.mover(mv).role()).has(mv.to())
            || self.attackers_of_side(self.turn, self.king(!self.turn), occupied).any()
    }

    fn written_target(&self, mv: Move) -> Square {
        if !self.chess960 && self.is_castling(mv) { castling::landing_squares(mv).0 } else { mv.to() }
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) -> Effect {
        debug_assert!(self.is_legal(mv), "{mv:?} in {self:?}");
        let (us, mover, from, to) = (self.turn, self.mover(mv), mv.from(), mv.to());
        let lifted = self.lift((mover, from));
        let mut also_lifted = self.piece_at(to).map(|piece| self.lift((piece, to)));
        let (mut dropped, mut also_dropped, mut skipped) = ((mover, to), None, None);
        let mut revoked = u64::of(from) | u64::of(to);

        if mover.role() == Role::Pawn {
            let behind = Square::from_index(to.index().wrapping_add_signed(-attacks::forward(us)));
            if BACK_RANKS.has(to) {
                dropped.0 = mv.underpromotion().unwrap_or(Role::Queen).of(us);
            } else if self.en_passant == Some(to) {
                also_lifted = Some(self.lift((Role::Pawn.of(!us), behind)));
            }
            skipped = (from.index().abs_diff(to.index()) == 16).then_some(behind);
        } else if mover.role() == Role::King {
            revoked |= castling::back_rank(us);
            if let Some((rook, _)) = also_lifted.filter(|(piece, _)| piece.color() == us) {
                let (king_target, rook_target) = castling::landing_squares(mv);
                self.drop((rook, rook_target));
                (dropped.1, also_dropped) = (king_target, Some((rook, rook_target)));
            }
        }
        self.drop(dropped);
        self.revoke_castling(revoked);
        self.end_turn(mover.role() == Role::Pawn || also_lifted.is_some() && also_dropped.is_none());
        self.checkers = self.attackers_of_side(us, self.king(!us), self.occupied());
        if let Some(target) = skipped {
            self.offer_en_passant(target);
        }
        Effect { lifted, dropped, also_lifted, also_dropped }
    }

    #[inline]
    fn pass_unchecked(&mut self) {
        self.end_turn(false);
    }

    #[inline]
    fn can_win(&self, color: Color) -> bool {
        let [pawns, knights, bishops, rooks, queens, kings] =
            core::array::from_fn(|role| self.by_role(Role::ALL[role]));
        let ours = self.by_color(color) & !kings;
        if (ours & (pawns | rooks | queens)).any() {
            true
        } else if (ours & knights).any() {
            // A lone knight mates only a king hemmed in by its own pieces, and a queen would take or block.
            ours.count() > 1 || (self.by_color(!color) & !kings & !queens).any()
        } else {
            let both_shades = (bishops & DARK_SQUARES).any() && (bishops & !DARK_SQUARES).any();
            ours.any() && (both_shades || (pawns | knights).any())
        }
    }

    #[inline]
    fn judge_repetition(_: &[Self], _: &[Move]) -> Outcome {
        Outcome::draw(Reason::Repetition)
    }
}
