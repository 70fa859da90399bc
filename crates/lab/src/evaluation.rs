//! The three evaluations of a first course in game search.

use std::error::Error;
use std::sync::Arc;

use riverrook_engine::{EngineGame, Network};
use riverrook_rules::{Placed, Setup};
use serde::{Deserialize, Serialize};

use crate::Tables;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "EvaluationName"), schema(as = EvaluationName))]
#[serde(rename_all = "lowercase")]
pub enum EvaluationKind {
    /// The sum of the pieces' values.
    Material,
    /// The pieces' values, and a bonus for where each stands.
    Tables,
    /// The engine's network.
    Network,
}

riverrook_rules::names!(EvaluationKind, "evaluation": Material = "material", Tables = "tables", Network = "network");

/// Whatever a custom evaluation failed with. It ends the search.
pub type EvaluationError = Box<dyn Error + Send + Sync>;

type Function<G> = dyn Fn(&G) -> Result<i32, EvaluationError> + Send + Sync;

/// A way to score a position without searching it.
#[derive(Clone, derive_more::Debug)]
#[debug("Evaluation({name:?})")]
pub struct Evaluation<G> {
    name: String,
    source: Source<G>,
}

#[derive(Clone)]
enum Source<G> {
    Tables(Tables<G>),
    Network(Arc<Network<G>>),
    Custom(Arc<Function<G>>),
}

impl<G: EngineGame> Evaluation<G> {
    pub fn new(kind: EvaluationKind) -> Self {
        match kind {
            EvaluationKind::Material => Self::from_tables(kind.name(), Tables::material()),
            EvaluationKind::Tables => Self::from_tables(kind.name(), Tables::textbook()),
            EvaluationKind::Network => Self::from_network(G::built_in_network()),
        }
    }

    pub fn from_tables(name: &str, tables: Tables<G>) -> Self {
        Self { name: name.into(), source: Source::Tables(tables) }
    }

    pub fn from_network(network: Arc<Network<G>>) -> Self {
        Self { name: EvaluationKind::Network.name().into(), source: Source::Network(network) }
    }

    /// Any function that gives centipawns from White's side. A search never asks it about a position with no legal move.
    pub fn custom(name: &str, score: impl Fn(&G) -> Result<i32, EvaluationError> + Send + Sync + 'static) -> Self {
        Self { name: name.into(), source: Source::Custom(Arc::new(score)) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    #[inline]
    pub fn tables(&self) -> Option<&Tables<G>> {
        if let Source::Tables(tables) = &self.source { Some(tables) } else { None }
    }

    pub(crate) fn network(&self) -> Option<&Arc<Network<G>>> {
        if let Source::Network(network) = &self.source { Some(network) } else { None }
    }

    /// Centipawns from White's side. Only a custom evaluation can fail.
    pub fn score(&self, position: &G) -> Result<i32, EvaluationError> {
        match &self.source {
            Source::Tables(tables) => Ok(tables.sum(position)),
            Source::Network(network) => {
                Ok(network.scale().centipawns(network.evaluate(position)) * position.turn().pick(1, -1))
            }
            Source::Custom(score) => score(position),
        }
    }

    /// One piece's share of the score. With tables the shares add up to the score. Otherwise a share is what the score
    /// loses when the piece is lifted, and `None` if that leaves no valid position.
    #[doc(hidden)]
    pub fn share(&self, position: &G, (piece, square): Placed) -> Result<Option<i32>, EvaluationError> {
        if let Some(tables) = self.tables() {
            return Ok(Some(tables.score((piece, square))));
        }
        let mut setup = Setup { turn: position.turn(), ..Setup::default() };
        for (piece, other) in position.pieces().filter(|&(_, other)| other != square) {
            setup.board[other.index()] = Some(piece);
        }
        let Ok(without) = G::from_setup(&setup) else { return Ok(None) };
        Ok(Some(self.score(position)?.saturating_sub(self.score(&without)?)))
    }
}

#[cfg(test)]
mod tests {
    use riverrook_rules::{Chess, Game, Piece, Square, Xiangqi};

    use super::*;

    fn score<G: EngineGame>(kind: EvaluationKind, fen: &str) -> i32 {
        Evaluation::<G>::new(kind).score(&G::from_fen(fen).unwrap()).unwrap()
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
