//! The three evaluations of a first course in game search.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use riverrook_engine::{EngineGame, Network};

use crate::Tables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvaluationKind {
    /// The sum of the pieces' values.
    Material,
    /// The pieces' values, and a bonus for where each stands.
    Tables,
    /// The engine's network.
    Network,
}

impl EvaluationKind {
    pub const ALL: [Self; 3] = [Self::Material, Self::Tables, Self::Network];

    pub const fn name(self) -> &'static str {
        ["material", "tables", "network"][self as usize]
    }
}

impl fmt::Display for EvaluationKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for EvaluationKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let refusal = || format!("unknown evaluation {name:?}: choose {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(refusal)
    }
}

/// A way to score a position without searching it.
#[derive(Clone, Debug)]
pub enum Evaluation<G> {
    Tables(Tables<G>),
    Network(Arc<Network<G>>),
}

impl<G: EngineGame> Evaluation<G> {
    pub fn new(kind: EvaluationKind) -> Self {
        match kind {
            EvaluationKind::Material => Self::Tables(Tables::material()),
            EvaluationKind::Tables => Self::Tables(Tables::textbook()),
            EvaluationKind::Network => Self::Network(G::built_in_network()),
        }
    }

    /// Centipawns from White's side.
    pub fn score(&self, position: &G) -> i32 {
        match self {
            Self::Tables(tables) => position.pieces().map(|placed| tables.score(placed)).sum(),
            Self::Network(network) => {
                network.scale().centipawns(network.evaluate(position)) * position.turn().pick(1, -1)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use riverrook_rules::{Chess, Game, Piece, Square, Xiangqi};

    use super::*;

    fn score<G: EngineGame>(kind: EvaluationKind, fen: &str) -> i32 {
        Evaluation::<G>::new(kind).score(&G::from_fen(fen).unwrap())
    }

    #[test]
    fn chess_scores_are_the_textbook_ones() {
        use EvaluationKind::{Material, Tables};
        for (kind, fen, expected) in [
            (Tables, Chess::START_FEN, 0),
            (Tables, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b", 40),
            (Tables, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w", 105),
            (Material, "rnbqkbnr/pppppppp/8/8/8/8/PPPP1PPP/RNBQKBNR w", -100),
            (Material, "1nbqkbnr/pppppppp/8/8/8/8/PPPP1PPP/RNBQKBNR w", 400),
        ] {
            assert_eq!(score::<Chess>(kind, fen), expected, "{kind} {fen}");
        }
    }

    #[test]
    fn xiangqi_material_is_the_textbook_one() {
        let one_of_each = "3k5/9/9/9/9/9/P8/1C7/9/RNBAK4 w";
        assert_eq!(score::<Xiangqi>(EvaluationKind::Material, one_of_each), 100 + 200 + 200 + 400 + 450 + 900);
    }

    #[test]
    fn xiangqi_tables_are_symmetric() {
        let tables = Tables::<Xiangqi>::textbook();
        for piece in (0..Piece::COUNT).map(Piece::from_index) {
            for square in Square::all::<Xiangqi>() {
                assert_eq!(tables.score((piece, square)), tables.score((piece, square.mirrored::<Xiangqi>())));
            }
        }
        assert_eq!(score::<Xiangqi>(EvaluationKind::Tables, Xiangqi::START_FEN), 0);
    }
}
