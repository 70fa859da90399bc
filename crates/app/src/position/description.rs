//! Describes a position for the page, which knows no rules.

use riverrook_library::Opening;
use riverrook_records::{Ply, opening};
use riverrook_rules::{Color, Game, GameKind, History, Move, Notation};

use crate::outcome::Outcome;

wire! {
    /// All that the rules say about a position.
    pub struct Position {
        pub game: GameKind,
        pub chess960: bool,
        pub start_fen: String,
        /// The moves from `start_fen` to here.
        pub moves: Vec<Ply>,
        pub fen: String,
        pub turn: Color,
        pub check: bool,
        /// Not always empty once there is an outcome: analysis may go on past a repetition.
        pub legal: Vec<LegalMove>,
        pub outcome: Option<Outcome>,
        /// The last named opening on the way here.
        pub opening: Option<Opening>,
    }

    pub struct LegalMove {
        /// In coordinates. Castling is `e1g1`, or king-takes-rook in Chess960.
        pub r#move: String,
        pub text: String,
        /// The move loses by perpetual check or chase, at once or on the reply.
        pub loses: bool,
        /// Castling in ordinary chess can be given as king-takes-rook too: `e1h1`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub alias: Option<String>,
    }
}

impl Position {
    pub fn new<G: Game>(history: &History<G>, notation: Notation) -> Self {
        let (position, mut scratch) = (history.position(), history.clone());
        let played = history.positions().iter().zip(history.moves());
        let legal = position.legal_moves().into_iter().map(|mv| LegalMove {
            r#move: position.write_move(mv, Notation::Coordinate),
            text: position.write_move(mv, notation),
            loses: loses_by_repetition(&mut scratch, mv),
            alias: alias(position, mv),
        });
        let opening = opening::of_line(history.positions().iter().cloned());
        Self {
            game: G::KIND,
            chess960: position.is_chess960(),
            start_fen: history.start().explicit_fen(),
            moves: played.map(|(before, &mv)| Ply::new(before, mv, notation)).collect(),
            fen: position.explicit_fen(),
            turn: position.turn(),
            check: position.in_check(),
            legal: legal.collect(),
            outcome: history.outcome().map(Into::into),
            opening: opening.map(Into::into),
        }
    }
}

fn alias<G: Game>(position: &G, mv: Move) -> Option<String> {
    if position.written_target(mv) == mv.to() { None } else { Some(mv.from().name::<G>() + &mv.to().name::<G>()) }
}

/// Whether `mv`, or some reply to it, brings a third repetition that is judged against its player.
fn loses_by_repetition<G: Game>(history: &mut History<G>, mv: Move) -> bool {
    /// A third occurrence spans eight plies or more, and these two moves would be the last of them.
    const FEWEST_PLIES: usize = 6;
    let opponent = Some(!history.position().turn());
    let repeats_thrice = |history: &History<G>| history.earlier_occurrences().nth(1).is_some();
    let is_lost = |history: &History<G>| history.outcome().is_some_and(|outcome| outcome.winner == opponent);
    history.reversible_plies() >= FEWEST_PLIES
        && holds_after(history, mv, |history| {
            if repeats_thrice(history) {
                return is_lost(history);
            }
            let mut replies = history.position().legal_moves().into_iter();
            replies.any(|reply| holds_after(history, reply, |history| repeats_thrice(history) && is_lost(history)))
        })
}

fn holds_after<G: Game>(history: &mut History<G>, mv: Move, test: impl FnOnce(&mut History<G>) -> bool) -> bool {
    history.push(mv).expect("the move is legal");
    let holds = test(history);
    history.pop();
    holds
}
