//! The trait that search, training and matches are written against.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::{
    Bitboard, Color, Effect, IllegalMove, Move, MoveKind, Notate, Outcome, Piece, Placed, PositionError, Reason, Role,
    Setup, Square, zobrist,
};

/// The name of a game. [`with_game!`](crate::with_game) turns it into a type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "GameName"), schema(as = GameName))]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    #[default]
    Chess,
    Xiangqi,
}

/// Evaluates an expression with a type name bound to the position type of a [`GameKind`].
///
/// ```
/// use riverrook_rules::{Game, GameKind, with_game};
///
/// let first_moves = with_game!(GameKind::Xiangqi, G => G::start().count_moves());
/// assert_eq!(first_moves, 44);
/// ```
#[macro_export]
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::Chess => {
                type $game = $crate::Chess;
                $body
            }
            $crate::GameKind::Xiangqi => {
                type $game = $crate::Xiangqi;
                $body
            }
        }
    };
}

crate::names!(GameKind, "game": Chess = "chess", Xiangqi = "xiangqi");

impl GameKind {
    /// The game that a FEN's number of ranks shows.
    pub fn of_fen(fen: &str) -> Option<Self> {
        let ranks = fen.split_whitespace().next()?.split('/').count();
        Self::ALL.into_iter().find(|&kind| with_game!(kind, G => G::RANKS) == ranks)
    }

    /// The game that is named, or else the one that the FEN shows.
    #[doc(hidden)]
    pub fn named_or_of_fen(named: Option<Self>, fen: Option<&str>) -> Option<Self> {
        named.or_else(|| Self::of_fen(fen?))
    }

    pub const fn side_name(self, color: Color) -> &'static str {
        match (self, color) {
            (Self::Chess, Color::White) => "White",
            (Self::Xiangqi, Color::White) => "Red",
            (Self::Chess | Self::Xiangqi, Color::Black) => "Black",
        }
    }

    pub const fn role_name(self, role: Role) -> &'static str {
        match (self, role) {
            (Self::Xiangqi, Role::Knight) => "horse",
            (Self::Xiangqi, Role::Bishop) => "elephant",
            (Self::Xiangqi, Role::Rook) => "chariot",
            (Self::Chess | Self::Xiangqi, _) => {
                ["pawn", "knight", "bishop", "rook", "queen", "king", "advisor", "cannon"][role.index()]
            }
        }
    }

    /// The PGN tag for an opening's code.
    pub const fn opening_code_tag(self) -> &'static str {
        match self {
            Self::Chess => "ECO",
            Self::Xiangqi => "ECCO",
        }
    }

    /// Whether the game can be played from Chess960's shuffled start positions.
    pub const fn has_chess960(self) -> bool {
        match self {
            Self::Chess => true,
            Self::Xiangqi => false,
        }
    }
}

/// A valid position of one game. To try a move, clone the position and play on the clone.
pub trait Game: Notate + Clone + Debug + Send + Sync + 'static {
    type Bits: Bitboard;

    const KIND: GameKind;
    const FILES: usize;
    const RANKS: usize;
    const SQUARES: usize = Self::FILES * Self::RANKS;
    /// The number of White's back rank in a square's name.
    const FIRST_RANK: usize;
    const START_FEN: &'static str;
    /// The game's roles, from the least valuable to the king.
    const ROLES: &'static [Role];
    /// The number of [quiet plies](Self::quiet_plies) that draws the game.
    const MOVE_LIMIT: u16;
    /// Whether a side with no legal move loses even when it is not in check.
    const STALEMATE_LOSES: bool;
    /// Whether the start position and the rules are the same with left and right exchanged.
    const IS_SYMMETRIC: bool;
    /// Capital letters that some programs write for a role, in place of [`Role::letter`].
    #[doc(hidden)]
    const OTHER_ROLE_LETTERS: &'static [(char, Role)];
    /// The small letters by which a FEN says that White is to move.
    #[doc(hidden)]
    const WHITE_LETTERS: &'static [&'static str];

    /// Validates a set-up position.
    fn from_setup(setup: &Setup) -> Result<Self, PositionError>;

    fn to_setup(&self) -> Setup;

    /// Whether a piece can ever reach a square.
    #[doc(hidden)]
    fn can_stand(piece: Piece, square: Square) -> bool;

    fn turn(&self) -> Color;

    fn piece_at(&self, square: Square) -> Option<Piece>;

    fn by_color(&self, color: Color) -> Self::Bits;

    fn by_role(&self, role: Role) -> Self::Bits;

    /// Equal for positions that are the same under the repetition rule.
    fn key(&self) -> u64;

    /// Plies since the last capture or, in chess, pawn move.
    fn quiet_plies(&self) -> u16;

    fn move_number(&self) -> u16;

    /// The pieces that give check to the side to move.
    fn checkers(&self) -> Self::Bits;

    /// The pieces of both sides that attack `square` when only `occupied` squares hold a piece. Pins are ignored.
    fn attackers(&self, square: Square, occupied: Self::Bits) -> Self::Bits;

    /// Visits the legal moves of one kind.
    fn for_each_move(&self, kind: MoveKind, visit: impl FnMut(Move));

    /// The number of legal moves, without listing them.
    fn count_moves(&self) -> usize;

    /// Safe to ask of any [`Move`], whatever its bits.
    fn is_legal(&self, mv: Move) -> bool;

    /// The role that a legal move captures.
    fn captured(&self, mv: Move) -> Option<Role>;

    /// The role that a legal move promotes to.
    fn promotion(&self, mv: Move) -> Option<Role>;

    /// The squares on which a piece of the side to move would give check, as the board stands. This is a quick guide:
    /// it knows nothing of the square that the piece leaves.
    #[doc(hidden)]
    fn checking_squares(&self, role: Role) -> Self::Bits;

    /// Whether a legal move gives check.
    fn gives_check(&self, mv: Move) -> bool;

    /// Plays a move that the caller knows to be legal.
    fn play_unchecked(&mut self, mv: Move) -> Effect;

    /// Gives the turn to the other side, when not in check.
    #[doc(hidden)]
    fn pass_unchecked(&mut self);

    /// The position after the side to move passes, unless it is in check.
    #[inline]
    fn pass(&self) -> Option<Self> {
        (!self.in_check()).then(|| {
            let mut next = self.clone();
            next.pass_unchecked();
            next
        })
    }

    /// Whether `color` has the material to win, however badly its opponent plays. A side that runs out of time
    /// against an opponent without it draws.
    fn can_win(&self, color: Color) -> bool;

    /// The outcome of a repetition: `moves` lead through `positions`, whose first and last are the same.
    #[doc(hidden)]
    fn judge_repetition(positions: &[Self], moves: &[Move]) -> Outcome;

    /// The target square that coordinates give for a legal move. It differs from [`Move::to`] only for castling in
    /// ordinary chess.
    fn written_target(&self, mv: Move) -> Square {
        mv.to()
    }

    fn is_chess960(&self) -> bool {
        false
    }

    /// A FEN that reads back as this position with no flag: in Chess960 it names the castling rooks by file.
    fn explicit_fen(&self) -> String {
        self.fen()
    }

    fn fen(&self) -> String {
        self.to_setup().to_fen::<Self>()
    }

    fn from_fen(fen: &str) -> Result<Self, PositionError> {
        Self::from_fen_with(fen, false)
    }

    /// Reads a FEN, as Chess960 if the flag or the FEN's castling rights say so.
    fn from_fen_with(fen: &str, chess960: bool) -> Result<Self, PositionError> {
        Self::from_setup(&Setup { chess960, ..Setup::from_fen::<Self>(fen)? })
    }

    /// The position with left and right exchanged, in a game where that makes no difference.
    fn mirrored(&self) -> Option<Self> {
        let mut setup = Self::IS_SYMMETRIC.then(|| self.to_setup())?;
        setup.board[..Self::SQUARES].chunks_mut(Self::FILES).for_each(<[_]>::reverse);
        Self::from_setup(&setup).ok()
    }

    fn start() -> Self {
        Self::from_fen(Self::START_FEN).expect("the start position is valid")
    }

    #[inline]
    fn occupied(&self) -> Self::Bits {
        self.by_color(Color::White) | self.by_color(Color::Black)
    }

    #[inline]
    fn by_piece(&self, piece: Piece) -> Self::Bits {
        self.by_role(piece.role()) & self.by_color(piece.color())
    }

    #[inline]
    fn king(&self, color: Color) -> Square {
        self.by_piece(Role::King.of(color)).first().expect("a valid position has both kings")
    }

    #[inline]
    fn pieces(&self) -> impl Iterator<Item = Placed> {
        self.occupied().squares().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    /// The piece that makes a legal move.
    #[inline]
    fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).expect("a legal move starts from a piece")
    }

    #[inline]
    fn in_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether a legal move captures or promotes.
    #[inline]
    #[doc(hidden)]
    fn is_noisy(&self, mv: Move) -> bool {
        self.captured(mv).is_some() || self.promotion(mv).is_some()
    }

    /// Whether neither side has the material to win.
    #[inline]
    fn is_dead(&self) -> bool {
        !self.can_win(Color::White) && !self.can_win(Color::Black)
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_move(MoveKind::All, |mv| moves.push(mv));
        moves
    }

    /// Plays a move if it is legal.
    fn play(&mut self, mv: Move) -> Result<Effect, IllegalMove> {
        if self.is_legal(mv) { Ok(self.play_unchecked(mv)) } else { Err(IllegalMove) }
    }

    /// The position after a move that the caller knows to be legal.
    #[inline]
    fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// The key after a legal move, except where castling, en passant or a promotion is involved.
    /// It is cheap, and right often enough to start a memory fetch with.
    #[inline]
    #[doc(hidden)]
    fn likely_key_after(&self, mv: Move) -> u64 {
        let mover = self.mover(mv);
        let victim = self.piece_at(mv.to()).map_or(0, |victim| zobrist::placed((victim, mv.to())));
        let moved = zobrist::placed((mover, mv.from())) ^ zobrist::placed((mover, mv.to()));
        self.key() ^ zobrist::BLACK_TO_MOVE ^ moved ^ victim
    }

    /// Checkmate or stalemate, if the side to move has no legal move.
    #[doc(hidden)]
    fn outcome_without_moves(&self) -> Option<Outcome> {
        if self.count_moves() > 0 {
            None
        } else if self.in_check() {
            Some(Outcome::win(!self.turn(), Reason::Checkmate))
        } else if Self::STALEMATE_LOSES {
            Some(Outcome::win(!self.turn(), Reason::Stalemate))
        } else {
            Some(Outcome::draw(Reason::Stalemate))
        }
    }
}
