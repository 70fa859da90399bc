//! Piece-square tables: a value for each piece, and a bonus for each square that it may stand on.

mod file;

use std::marker::PhantomData;

pub use file::TablesError;
use riverrook_engine::EngineGame;
use riverrook_rules::{Color, Effect, Game, GameKind, Piece, Placed, Role, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables<G> {
    values: [i32; Role::COUNT],
    /// Value plus bonus from White's side, by piece and square.
    scores: Box<[[i32; Square::MAX_COUNT]; Piece::COUNT]>,
    game: PhantomData<G>,
}

impl<G: Game> Tables<G> {
    /// Builds both sides' tables from White's. Black's are the same with the ranks reversed and the sign changed.
    fn from_white(values: [i32; Role::COUNT], bonus: impl Fn(Role, Square) -> i32) -> Self {
        let mut scores = Box::new([[0; Square::MAX_COUNT]; Piece::COUNT]);
        for (&role, color) in G::ROLES.iter().flat_map(|role| Color::ALL.map(|color| (role, color))) {
            for square in Square::all::<G>() {
                scores[role.of(color).index()][square.index()] =
                    color.pick(1, -1) * (values[role.index()] + bonus(role, square.relative_to::<G>(color)));
            }
        }
        Self { values, scores, game: PhantomData }
    }

    /// The classroom tables.
    pub fn textbook() -> Self {
        let text = match G::KIND {
            GameKind::Chess => include_str!("../../tables/chess.txt"),
            GameKind::Xiangqi => include_str!("../../tables/xiangqi.txt"),
        };
        text.parse().expect("the built-in tables are sound")
    }

    pub fn value(&self, role: Role) -> i32 {
        self.values[role.index()]
    }

    /// What a piece gains for its own side by where it stands.
    pub fn bonus(&self, (piece, square): Placed) -> i32 {
        piece.color().pick(1, -1) * self.score((piece, square)) - self.value(piece.role())
    }

    /// White's bonuses as White sees the board: the last rank first.
    pub fn rows(&self, role: Role) -> Vec<Vec<i32>> {
        let bonus = |file, rank| self.bonus((role.of(Color::White), Square::new::<G>(file, rank)));
        (0..G::RANKS).rev().map(|rank| (0..G::FILES).map(|file| bonus(file, rank)).collect()).collect()
    }

    /// One piece's share of the score, in centipawns from White's side.
    #[inline]
    pub fn score(&self, (piece, square): Placed) -> i32 {
        self.scores[piece.index()][square.index()]
    }

    pub(crate) fn sum(&self, position: &G) -> i32 {
        position.pieces().map(|placed| self.score(placed)).sum()
    }

    /// What a move adds to the sum.
    #[inline]
    pub(crate) fn change(&self, effect: &Effect) -> i32 {
        let also = |placed: Option<Placed>| placed.map_or(0, |placed| self.score(placed));
        self.score(effect.dropped) + also(effect.also_dropped) - self.score(effect.lifted) - also(effect.also_lifted)
    }
}

impl<G: EngineGame> Tables<G> {
    /// Piece values with no bonuses.
    pub fn material() -> Self {
        Self::from_white(G::PIECE_VALUES, |_, _| 0)
    }
}
