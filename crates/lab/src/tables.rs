//! Piece-square tables: a value for each piece, and a bonus for each square that it may stand on.

use std::marker::PhantomData;

use riverrook_engine::EngineGame;
use riverrook_rules::{Color, Game, GameKind, Piece, Placed, Role, Square};

#[derive(Clone, Debug)]
pub struct Tables<G> {
    /// Value plus bonus from White's side, by piece and square.
    scores: Vec<[i32; Square::MAX_COUNT]>,
    game: PhantomData<G>,
}

impl<G: Game> Tables<G> {
    /// Builds both sides' tables from White's. Black's are the same with the ranks reversed and the sign changed.
    fn from_white(score: impl Fn(Role, Square) -> i32) -> Self {
        let mut scores = vec![[0; Square::MAX_COUNT]; Piece::COUNT];
        for (&role, color) in G::ROLES.iter().flat_map(|role| Color::ALL.map(|color| (role, color))) {
            for square in Square::all::<G>() {
                scores[role.of(color).index()][square.index()] =
                    color.pick(1, -1) * score(role, square.relative_to::<G>(color));
            }
        }
        Self { scores, game: PhantomData }
    }

    /// The classroom tables.
    pub fn textbook() -> Self {
        let text = match G::KIND {
            GameKind::Chess => include_str!("../tables/chess.txt"),
            GameKind::Xiangqi => include_str!("../tables/xiangqi.txt"),
        };
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let words: Vec<&str> = lines.flat_map(str::split_whitespace).collect();
        Self::from_white(|role, square| {
            let start = words.iter().position(|&word| word == G::KIND.role_name(role)).expect("every role has a table");
            let number = |offset: usize| words[start + offset].parse::<i32>().expect("a table holds numbers");
            // A table is drawn as White sees the board, so its first row is the last rank.
            number(1) + number(2 + square.relative_to::<G>(Color::Black).index())
        })
    }

    /// One piece's share of the score, in centipawns from White's side.
    #[inline]
    pub fn score(&self, (piece, square): Placed) -> i32 {
        self.scores[piece.index()][square.index()]
    }
}

impl<G: EngineGame> Tables<G> {
    /// Piece values with no bonuses.
    pub fn material() -> Self {
        Self::from_white(|role, _| G::PIECE_VALUES[role.index()])
    }
}
