//! Chess and Chess960. `cozy-chess` generates the moves; this module adds a mailbox, counters without a ceiling, and
//! a key that follows the repetition rule.

mod castling;
mod validate;

use std::fmt;

use cozy_chess as cozy;

use crate::{
    Bitboard, Color, Effect, Game, GameKind, Move, MoveKind, Outcome, Piece, PositionError, Reason, Role, Setup,
    Square, zobrist,
};

const BACK_RANKS: u64 = 0xff00_0000_0000_00ff;
const DARK_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

/// A chess position.
#[derive(Clone)]
pub struct Chess {
    board: cozy::Board,
    mailbox: [Option<Piece>; 64],
    key: u64,
    /// Set only while the capture is legal.
    en_passant: Option<Square>,
    quiet_plies: u16,
    chess960: bool,
}

impl Chess {
    /// The number of Chess960 start positions.
    pub const CHESS960_STARTS: u32 = 960;

    /// The Chess960 start position with this Scharnagl number; 518 is the ordinary one.
    pub fn chess960_start(number: u32) -> Option<Self> {
        (number < Self::CHESS960_STARTS).then(|| Self::new(cozy::Board::chess960_startpos(number), 0, true))
    }

    /// Whether a legal move castles.
    #[inline]
    pub fn is_castling(&self, mv: Move) -> bool {
        self.by_color(self.turn()).has(mv.to())
    }

    /// The square that a pawn may legally capture on en passant.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    fn new(board: cozy::Board, quiet_plies: u16, chess960: bool) -> Self {
        let mailbox = cozy::Square::ALL.map(|square| {
            Some(Role::ALL[board.piece_on(square)? as usize].of(Color::ALL[board.color_on(square)? as usize]))
        });
        let mut position = Self { board, mailbox, key: 0, en_passant: None, quiet_plies, chess960 };
        position.en_passant = position.legal_en_passant();
        position.key = zobrist::of_board(&position) ^ position.rights_key();
        position
    }

    #[inline]
    fn legal_en_passant(&self) -> Option<Square> {
        let us = self.board.side_to_move();
        let to = cozy::Square::new(self.board.en_passant()?, cozy::Rank::Sixth.relative_to(us));
        let capturers = cozy::get_pawn_attacks(to, !us) & self.board.colored_pieces(us, cozy::Piece::Pawn);
        let legal = capturers.iter().any(|from| self.board.is_legal(cozy::Move { from, to, promotion: None }));
        legal.then_some(Square::from_index(to as usize))
    }

    /// The part of the key that stands for castling and en passant.
    #[inline]
    fn rights_key(&self) -> u64 {
        let file = |file: Option<cozy::File>| file.map_or(8, |file| file as u8);
        let [white, black] = cozy::Color::ALL.map(|color| self.board.castle_rights(color));
        let en_passant = self.en_passant.map_or(0, |square| square.index() as u8);
        let rights = [file(white.short), file(white.long), file(black.short), file(black.long), en_passant, 0, 0, 1];
        zobrist::mix(u64::from_le_bytes(rights))
    }

    #[inline]
    fn effect(&self, mv: Move) -> Effect {
        let (mover, from, to) = (self.mover(mv), mv.from(), mv.to());
        let us = mover.color();
        let mut effect = Effect {
            lifted: (mover, from),
            dropped: (mover, to),
            also_lifted: self.piece_at(to).map(|piece| (piece, to)),
            also_dropped: None,
        };
        if mover.role() == Role::Pawn {
            if let Some(role) = self.promotion(mv) {
                effect.dropped.0 = role.of(us);
            } else if self.en_passant == Some(to) {
                let victim = Square::new::<Self>(to.file::<Self>(), from.rank::<Self>());
                effect.also_lifted = Some((Role::Pawn.of(!us), victim));
            }
        } else if self.is_castling(mv) {
            let (king, rook) = castling::landing_squares(mv);
            effect.dropped.1 = king;
            effect.also_dropped = Some((Role::Rook.of(us), rook));
        }
        effect
    }

    #[inline]
    fn to_cozy(&self, mv: Move) -> cozy::Move {
        let promotion = self.promotion(mv).map(|role| cozy::Piece::index(role.index()));
        cozy::Move { from: cozy_square(mv.from()), to: cozy_square(mv.to()), promotion }
    }
}

#[inline]
fn cozy_square(square: Square) -> cozy::Square {
    cozy::Square::index(square.index() % 64)
}

#[inline]
fn cozy_color(color: Color) -> cozy::Color {
    color.pick(cozy::Color::White, cozy::Color::Black)
}

/// The pieces of both sides that attack a square, on a board given by its sets of pieces.
#[inline]
fn attackers(square: Square, occupied: u64, by_role: impl Fn(Role) -> u64, white: u64) -> u64 {
    let (square, blockers) = (cozy_square(square), cozy::BitBoard(occupied));
    let pawns = cozy::get_pawn_attacks(square, cozy::Color::Black).0 & white
        | cozy::get_pawn_attacks(square, cozy::Color::White).0 & !white;
    let attackers = pawns & by_role(Role::Pawn)
        | cozy::get_knight_moves(square).0 & by_role(Role::Knight)
        | cozy::get_bishop_moves(square, blockers).0 & (by_role(Role::Bishop) | by_role(Role::Queen))
        | cozy::get_rook_moves(square, blockers).0 & (by_role(Role::Rook) | by_role(Role::Queen))
        | cozy::get_king_moves(square).0 & by_role(Role::King);
    attackers & occupied
}

impl fmt::Debug for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explicit_fen())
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
        if self.board.side_to_move() == cozy::Color::White { Color::White } else { Color::Black }
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index() % 64]
    }

    #[inline]
    fn by_color(&self, color: Color) -> u64 {
        self.board.colors(cozy_color(color)).0
    }

    #[inline]
    fn by_role(&self, role: Role) -> u64 {
        cozy::Piece::try_index(role.index()).map_or(0, |piece| self.board.pieces(piece).0)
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
        self.board.fullmove_number()
    }

    #[inline]
    fn checkers(&self) -> u64 {
        self.board.checkers().0
    }

    #[inline]
    fn attackers(&self, square: Square, occupied: u64) -> u64 {
        attackers(square, occupied, |role| self.by_role(role), self.by_color(Color::White))
    }

    #[inline]
    fn for_each_move(&self, kind: MoveKind, mut visit: impl FnMut(Move)) {
        let enemies = self.by_color(!self.turn());
        let pawn_noise = enemies | BACK_RANKS | self.en_passant.map_or(0, u64::of);
        self.board.generate_moves(|moves| {
            let is_pawn = moves.piece == cozy::Piece::Pawn;
            let noise = if is_pawn { pawn_noise } else { enemies };
            let targets = match kind {
                MoveKind::All => moves.to.0,
                MoveKind::Noisy => moves.to.0 & noise,
                MoveKind::Quiet => moves.to.0 & !noise,
            };
            let promotes = is_pawn && (targets & BACK_RANKS).any();
            for to in targets.squares() {
                let mv = Move::new(Square::from_index(moves.from as usize), to);
                if promotes {
                    PROMOTIONS.into_iter().for_each(|role| visit(mv.promoting_to(role)));
                } else {
                    visit(mv);
                }
            }
            false
        });
    }

    #[inline]
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.board.generate_moves(|moves| {
            let promotes = moves.piece == cozy::Piece::Pawn && (moves.to.0 & BACK_RANKS).any();
            count += moves.to.0.count() * if promotes { PROMOTIONS.len() } else { 1 };
            false
        });
        count
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        mv.from().index() < Self::SQUARES
            && mv.to().index() < Self::SQUARES
            && (mv.underpromotion().is_none() || self.promotion(mv).is_some())
            && self.board.is_legal(self.to_cozy(mv))
    }

    #[inline]
    fn captured(&self, mv: Move) -> Option<Role> {
        match self.piece_at(mv.to()) {
            Some(victim) => (victim.color() != self.turn()).then_some(victim.role()),
            None => (self.en_passant == Some(mv.to()) && self.by_role(Role::Pawn).has(mv.from())).then_some(Role::Pawn),
        }
    }

    #[inline]
    fn promotion(&self, mv: Move) -> Option<Role> {
        (BACK_RANKS.has(mv.to()) && self.by_role(Role::Pawn).has(mv.from()))
            .then(|| mv.underpromotion().unwrap_or(Role::Queen))
    }

    #[inline]
    fn gives_check(&self, mv: Move) -> bool {
        if self.is_castling(mv) || self.en_passant == Some(mv.to()) {
            return self.after(mv).in_check();
        }
        let (us, from, to) = (self.turn(), u64::of(mv.from()), u64::of(mv.to()));
        let landed = self.promotion(mv).unwrap_or(self.mover(mv).role());
        let ours = |role| self.by_piece(Role::of(role, us)) & !from | if role == landed { to } else { 0 };
        attackers(self.king(!us), self.occupied() ^ from | to, ours, us.pick(u64::MAX, 0)).any()
    }

    fn written_target(&self, mv: Move) -> Square {
        if !self.chess960 && self.is_castling(mv) { castling::landing_squares(mv).0 } else { mv.to() }
    }

    #[inline]
    fn play_unchecked(&mut self, mv: Move) -> Effect {
        debug_assert!(self.is_legal(mv), "{mv:?} in {self:?}");
        let effect = self.effect(mv);
        let captures = effect.also_lifted.is_some() && effect.also_dropped.is_none();
        let progress = captures || effect.lifted.0.role() == Role::Pawn;
        self.quiet_plies = if progress { 0 } else { self.quiet_plies.saturating_add(1) };

        let rights = |position: &Self| cozy::Color::ALL.map(|color| *position.board.castle_rights(color));
        let (old_rights, old_rights_key) = ((rights(self), self.en_passant), self.rights_key());
        self.board.play_unchecked(self.to_cozy(mv));
        self.en_passant = self.legal_en_passant();
        if (rights(self), self.en_passant) != old_rights {
            self.key ^= old_rights_key ^ self.rights_key();
        }
        self.key ^= zobrist::BLACK_TO_MOVE;
        effect.for_each(|placed| self.key ^= zobrist::placed(placed));

        // Lift before dropping: in Chess960 the king and the rook may land on each other's squares.
        self.mailbox[effect.lifted.1.index() % 64] = None;
        if let Some((_, square)) = effect.also_lifted {
            self.mailbox[square.index() % 64] = None;
        }
        self.mailbox[effect.dropped.1.index() % 64] = Some(effect.dropped.0);
        if let Some((rook, square)) = effect.also_dropped {
            self.mailbox[square.index() % 64] = Some(rook);
        }
        effect
    }

    #[inline]
    fn pass(&self) -> Option<Self> {
        let quiet_plies = self.quiet_plies.saturating_add(1);
        let mut next = Self { board: self.board.null_move()?, en_passant: None, quiet_plies, ..*self };
        next.key ^= zobrist::BLACK_TO_MOVE ^ self.rights_key() ^ next.rights_key();
        Some(next)
    }

    #[inline]
    fn can_win(&self, color: Color) -> bool {
        let [pawns, knights, bishops, rooks, queens, kings] = std::array::from_fn(|role| self.by_role(Role::ALL[role]));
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
