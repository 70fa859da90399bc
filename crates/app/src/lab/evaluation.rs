//! An evaluation, taken apart.

use riverrook_engine::EngineGame;
use riverrook_lab::{Evaluation, EvaluationKind};
use riverrook_rules::{Color, Notate, Placed, with_game};

use crate::Limits;
use crate::api::{Failure, PositionSpec};

wire! {
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct EvaluationRequest {
        pub position: PositionSpec,
        /// The default is `tables`.
        pub eval: Option<EvaluationKind>,
        /// The text of a table file.
        pub tables: Option<String>,
    }

    /// An evaluation, taken apart.
    pub struct LabEvaluation {
        pub cp: i32,
        pub pieces: Vec<PieceShare>,
        /// Empty for the network.
        pub tables: Vec<PieceTable>,
        /// The same tables as a file.
        pub text: Option<String>,
    }

    pub struct PieceShare {
        pub square: String,
        /// The FEN letter.
        pub piece: String,
        /// From White's side. With tables the shares add up to the score. With the network a share is what the score
        /// loses when the piece is lifted, or `null` if that leaves no valid position.
        pub share: Option<i32>,
        /// For the piece's own side; `null` with the network.
        pub value: Option<i32>,
        pub bonus: Option<i32>,
    }

    pub struct PieceTable {
        /// White's FEN letter.
        pub piece: String,
        pub value: i32,
        /// Rows as White sees the board, the last rank first. Black's are the same from the bottom up.
        pub bonus: Vec<Vec<i32>>,
    }
}

impl EvaluationRequest {
    pub fn evaluate(self, limits: &Limits) -> Result<LabEvaluation, Failure> {
        with_game!(self.position.kind(), G => {
            let history = self.position.history::<G>(G::DEFAULT_NOTATION, limits)?;
            LabEvaluation::new(&super::choice(self.eval, self.tables).load()?, history.position())
        })
    }
}

impl LabEvaluation {
    fn new<G: EngineGame>(evaluation: &Evaluation<G>, position: &G) -> Result<Self, Failure> {
        let tables = evaluation.tables();
        let share = |placed @ (piece, square): Placed| {
            Ok(PieceShare {
                square: square.name::<G>(),
                piece: piece.letter().into(),
                share: evaluation.share(position, placed).map_err(Failure::internal)?,
                value: tables.map(|tables| tables.value(piece.role())),
                bonus: tables.map(|tables| tables.bonus(placed)),
            })
        };
        let piece_tables = G::ROLES.iter().filter_map(|&role| {
            let piece = role.of(Color::White).letter().into();
            tables.map(|tables| PieceTable { piece, value: tables.value(role), bonus: tables.rows(role) })
        });
        Ok(Self {
            cp: evaluation.score(position).map_err(Failure::internal)?,
            pieces: position.pieces().map(share).collect::<Result<_, Failure>>()?,
            tables: piece_tables.collect(),
            text: tables.map(ToString::to_string),
        })
    }
}
