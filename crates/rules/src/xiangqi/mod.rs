//! Xiangqi, under the World Xiangqi Federation's rules.

pub mod attacks;
mod movegen;
mod repetition;
mod validate;

use crate::{
    Bitboard, Color, Effect, Game, GameKind, Move, MoveKind, Outcome, Piece, Placed, PositionError, Role, Setup,
    Square, zobrist,
};

/// A xiangqi position.
#[derive(Clone, derive_more::Debug)]
#[debug("{}", self.fen())]
pub struct Xiangqi {
    by_role: [u128; Role::COUNT],
    by_color: [u128; 2],
    checkers: u128,
    key: u64,
    mailbox: [Option<Piece>; Square::MAX_COUNT],
    turn: Color,
    quiet_plies: u16,
    move_number: u16,
}

impl Xiangqi {
    /// Builds a position without judging it.
    fn new(setup: &Setup) -> Self {
        let mut position = Self {
            by_role: [0; Role::COUNT],
            by_color: [0; 2],
            checkers: 0,
            key: setup.turn.pick(0, zobrist::BLACK_TO_MOVE),
            mailbox: setup.board,
            turn: setup.turn,
            quiet_plies: setup.quiet_plies,
            move_number: setup.move_number.max(1),
        };
        setup.pieces().for_each(|placed| position.toggle(placed));
        position
    }

    /// Adds a piece to the bitboards and the key, or takes it out.
    #[inline(always)]
    fn toggle(&mut self, (piece, square): Placed) {
        self.by_role[piece.role().index()] ^= u128::of(square);
        self.by_color[piece.color().index()] ^= u128::of(square);
        self.key ^= zobrist::placed((piece, square));
    }

    /// Moves a piece of either side, and leaves the turn and the counters alone.
    #[inline(always)]
    fn shift(&mut self, mv: Move) -> Effect {
        let (mover, from, to) = (self.mover(mv), mv.from(), mv.to());
        let also_lifted = self.piece_at(to).map(|victim| (victim, to));
        let effect = Effect { lifted: (mover, from), dropped: (mover, to), also_lifted, also_dropped: None };
        effect.for_each(|placed| self.toggle(placed));
        self.mailbox[from.index()] = None;
        self.mailbox[to.index()] = Some(mover);
        effect
    }

    /// The squares from which a piece of the side to move would attack the enemy king.
    #[inline(always)]
    fn squares_aiming_at(&self, king: Square, role: Role, occupied: u128) -> u128 {
        match role {
            Role::Rook => attacks::chariot(king, occupied),
            Role::Cannon => attacks::cannon(king, occupied),
            Role::Knight => attacks::horse_sources(king, occupied),
            Role::Pawn => attacks::pawn_sources(self.turn, king),
            _ => 0,
        }
    }

    #[inline]
    fn end_turn(&mut self, captured: bool) {
        self.quiet_plies = if captured { 0 } else { self.quiet_plies.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(self.turn.pick(0, 1));
        self.turn = !self.turn;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }
}

impl Game for Xiangqi {
    type Bits = u128;

    const KIND: GameKind = GameKind::Xiangqi;
    const FILES: usize = 9;
    const RANKS: usize = 10;
    const FIRST_RANK: usize = 0;
    const START_FEN: &'static str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
    const ROLES: &'static [Role] =
        &[Role::Pawn, Role::Advisor, Role::Bishop, Role::Knight, Role::Cannon, Role::Rook, Role::King];
    const MOVE_LIMIT: u16 = 120;
    const STALEMATE_LOSES: bool = true;
    const IS_SYMMETRIC: bool = true;
    const OTHER_ROLE_LETTERS: &'static [(char, Role)] = &[('H', Role::Knight), ('E', Role::Bishop)];
    const WHITE_LETTERS: &'static [&'static str] = &["w", "r"];

    fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
        validate::position(setup).map_err(|faults| PositionError { game: Self::KIND, faults })
    }

    fn to_setup(&self) -> Setup {
        Setup::of_board(self)
    }

    fn can_stand(piece: Piece, square: Square) -> bool {
        validate::can_stand(piece, square)
    }

    #[inline]
    fn turn(&self) -> Color {
        self.turn
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index()]
    }

    #[inline]
    fn by_color(&self, color: Color) -> u128 {
        self.by_color[color.index()]
    }

    #[inline]
    fn by_role(&self, role: Role) -> u128 {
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

    fn move_number(&self) -> u16 {
        self.move_number
    }

    #[inline]
    fn checkers(&self) -> u128 {
        self.checkers
    }

    #[inline]
    fn attackers(&self, square: Square, occupied: u128) -> u128 {
        let pawns = |color| attacks::pawn_sources(color, square) & self.by_color(color);
        let mut attackers = attacks::chariot(square, occupied) & self.by_role(Role::Rook)
            | attacks::cannon(square, occupied) & self.by_role(Role::Cannon)
            | attacks::horse_sources(square, occupied) & self.by_role(Role::Knight)
            | attacks::elephant(square, occupied) & self.by_role(Role::Bishop)
            | (pawns(Color::White) | pawns(Color::Black)) & self.by_role(Role::Pawn);
        if attacks::PALACES.has(square) {
            attackers |= attacks::advisor(square) & self.by_role(Role::Advisor);
            attackers |= attacks::king(square) & self.by_role(Role::King);
        }
        attackers & occupied
    }

    #[inline(always)]
    fn for_each_move(&self, kind: MoveKind, mut visit: impl FnMut(Move)) {
        let wanted = match kind {
            MoveKind::All => !self.by_color(self.turn),
            MoveKind::Noisy => self.by_color(!self.turn),
            MoveKind::Quiet => !self.occupied(),
        };
        self.generate(
            wanted,
            #[inline(always)]
            |from, targets| {
                for to in targets.squares() {
                    visit(Move::new(from, to));
                }
            },
        );
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.generate(!self.by_color(self.turn), |_, targets| count += targets.count());
        count
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        mv.underpromotion().is_none() && self.by_color(self.turn).has(mv.from()) && self.could_play(mv)
    }

    #[inline]
    fn captured(&self, mv: Move) -> Option<Role> {
        self.piece_at(mv.to()).map(Piece::role)
    }

    #[inline]
    fn promotion(&self, _: Move) -> Option<Role> {
        None
    }

    #[inline(always)]
    fn checking_squares(&self, role: Role) -> u128 {
        self.squares_aiming_at(self.king(!self.turn), role, self.occupied())
    }

    #[inline]
    fn gives_check(&self, mv: Move) -> bool {
        let (king, from, to) = (self.king(!self.turn), u128::of(mv.from()), u128::of(mv.to()));
        let sensitive = attacks::lines(king) | attacks::diagonal_steps(king) | attacks::horse_sources(king, 0);
        if !(sensitive & (from | to)).any() {
            return false;
        }
        let occupied = self.occupied() ^ from | to;
        let direct = self.squares_aiming_at(king, self.mover(mv).role(), occupied);
        (direct & to | self.king_attackers(!self.turn, king, occupied) & !from).any()
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) -> Effect {
        debug_assert!(self.is_legal(mv), "{mv:?} in {self:?}");
        let effect = self.shift(mv);
        self.end_turn(effect.also_lifted.is_some());
        self.checkers = self.king_attackers(self.turn, self.king(self.turn), self.occupied());
        effect
    }

    #[inline]
    fn pass_unchecked(&mut self) {
        self.end_turn(false);
    }

    #[inline]
    fn can_win(&self, color: Color) -> bool {
        let defenders = self.by_role(Role::King) | self.by_role(Role::Advisor) | self.by_role(Role::Bishop);
        (self.by_color(color) & !defenders).any()
    }

    fn judge_repetition(positions: &[Self], moves: &[Move]) -> Outcome {
        repetition::judge(positions, moves)
    }
}
