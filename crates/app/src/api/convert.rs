//! Between the API's types, which are promised, and the inner crates' types, which are free to change.

use riverrook_lab as lab;
use riverrook_rules as rules;

use super::*;

/// Converts, both ways, between two enums whose variants have the same names.
macro_rules! twins {
    ($($ours:ty = $theirs:ty: $($variant:ident)*;)*) => {$(
        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                match value { $(<$theirs>::$variant => Self::$variant),* }
            }
        }

        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                match value { $(<$ours>::$variant => Self::$variant),* }
            }
        }
    )*};
}

twins! {
    Algorithm = lab::Algorithm: Random Greedy Minimax AlphaBeta Ordered Iterative Transposition Quiescence;
    EvaluationName = lab::EvaluationKind: Material Tables Network;
    ValueBound = lab::Bound: Exact Lower Upper;
    StepReason = lab::Reason:
        Start Enter Evaluate Checkmate Stalemate Table StandPatCutOff Folded StandPat First Better NoBetter CutOff Done;
}

impl Fault {
    pub fn new(fault: &rules::Fault, game: GameKind) -> Self {
        use rules::Fault as Found;
        let (code, color, role, square) = match fault {
            Found::Syntax { .. } => (FaultCode::Syntax, None, None, None),
            Found::MissingKing { color } => (FaultCode::MissingKing, Some(color), None, None),
            Found::TooMany { color, role, .. } => (FaultCode::TooMany, Some(color), Some(role), None),
            Found::TooManyPieces { color, .. } => (FaultCode::TooManyPieces, Some(color), None, None),
            Found::Misplaced { color, role, square } => (FaultCode::Misplaced, Some(color), Some(role), Some(square)),
            Found::DoubledPawns { color, square } => (FaultCode::DoubledPawns, Some(color), None, Some(square)),
            Found::KingsFacing => (FaultCode::KingsFacing, None, None, None),
            Found::OpponentInCheck { color } => (FaultCode::OpponentInCheck, Some(color), None, None),
            Found::TooManyCheckers => (FaultCode::TooManyCheckers, None, None, None),
            Found::Castling { .. } => (FaultCode::Castling, None, None, None),
            Found::NeedsChess960 => (FaultCode::NeedsChess960, None, None, None),
            Found::NoChess960 => (FaultCode::NoChess960, None, None, None),
        };
        Self {
            code,
            message: fault.describe(game),
            side: color.copied(),
            piece: role.zip(color).map(|(role, &color)| role.of(color).letter().into()),
            square: square.cloned(),
        }
    }
}
