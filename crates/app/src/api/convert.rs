//! Between the API's types, which are promised, and the inner crates' types, which are free to change.

use riverrook_library::{Date, Filter, Listing, Summary};
use riverrook_rules::{self as rules, Game, with_game};
use {riverrook_lab as lab, riverrook_library as library, riverrook_records as records};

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
    UnreadCause = records::Cause: Illegal Ambiguous Unreadable Misnumbered Misplaced Truncated;
}

impl From<RecordFormat> for records::Format {
    fn from(format: RecordFormat) -> Self {
        match format {
            RecordFormat::Pgn => Self::Pgn,
            RecordFormat::Xqf => Self::Xqf,
            RecordFormat::Dhtmlxq => Self::Dhtmlxq,
        }
    }
}

impl From<rules::Outcome> for Outcome {
    fn from(outcome: rules::Outcome) -> Self {
        let reason = match outcome.reason {
            rules::Reason::Checkmate => Reason::Checkmate,
            rules::Reason::Stalemate => Reason::Stalemate,
            rules::Reason::InsufficientMaterial => Reason::InsufficientMaterial,
            rules::Reason::Repetition => Reason::Repetition,
            rules::Reason::PerpetualCheck => Reason::PerpetualCheck,
            rules::Reason::PerpetualChase => Reason::PerpetualChase,
            rules::Reason::MoveLimit => Reason::MoveLimit,
        };
        Self { result: records::GameResult::from(outcome), reason }
    }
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

pub fn shown_score(score: records::Score) -> WhiteScore {
    match score {
        records::Score::Cp(cp) => WhiteScore::Cp { cp },
        records::Score::Mate(mate) => WhiteScore::Mate { mate, winner: None },
    }
}

pub fn recorded_score(score: WhiteScore) -> records::Score {
    match score {
        WhiteScore::Cp { cp } => records::Score::Cp(cp),
        WhiteScore::Mate { mate, .. } => records::Score::Mate(mate),
    }
}

impl From<library::Opening> for Opening {
    fn from(library::Opening { code, name, chinese, vietnamese }: library::Opening) -> Self {
        Self { code, name, chinese, vietnamese }
    }
}

impl Unread {
    /// The first hundred, or `None` for a game that was read whole.
    pub fn list(all: impl IntoIterator<Item = records::Unread>) -> Option<Vec<Self>> {
        let convert = |records::Unread { cause, variation, number, word, text, .. }| Self {
            cause: cause.into(),
            variation,
            number,
            word,
            text,
        };
        Some(Vec::from_iter(all.into_iter().take(100).map(convert))).filter(|list| !list.is_empty())
    }
}

impl From<Listing> for GameList {
    fn from(Listing { games, total, next }: Listing) -> Self {
        Self { games: games.into_iter().map(GameSummary::from).collect(), total, next }
    }
}

impl From<Summary> for GameSummary {
    fn from(summary: Summary) -> Self {
        let Summary {
            id,
            game,
            white,
            black,
            result,
            date,
            event,
            opening,
            plies,
            final_fen,
            played,
            accuracy,
            unread,
        } = summary;
        let (game, result, opening) = (game, result, opening.map(Opening::from));
        let accuracy = (accuracy != [None; 2]).then_some(Accuracy { white: accuracy[0], black: accuracy[1] });
        Self {
            id,
            game,
            white,
            black,
            result,
            date,
            event,
            opening,
            plies,
            final_fen,
            played,
            accuracy,
            unread: Unread::list(unread),
        }
    }
}

impl GameQuery {
    /// The conditions of the search, without its paging.
    pub fn filter(&self) -> Result<Filter, Failure> {
        let date = |text: &Option<String>| text.as_deref().map(str::parse).transpose().map_err(Failure::bad_request);
        let (from, to): (Option<Date>, Option<Date>) = (date(&self.from)?, date(&self.to)?);
        if let Some((from, to)) = from.zip(to).filter(|&(from, to)| from.is_after(to)) {
            return Err(Failure::bad_request(format!("the dates are the wrong way round: from {from} to {to}")));
        }
        let game = self.game.or_else(|| GameKind::of_fen(self.fen.as_deref()?));
        // A search has no flag for Chess960, so castling rights that need it imply it.
        let key = |fen| {
            with_game!(game.unwrap_or_default(), G => {
                G::from_fen(fen).or_else(|error| G::from_fen_with(fen, true).or(Err(error))).map(|found| found.key())
            })
        };
        Ok(Filter {
            game,
            player: self.player.clone(),
            result: self.result,
            opening: self.opening.clone(),
            from,
            to,
            position: self.fen.as_deref().map(key).transpose()?,
        })
    }
}
