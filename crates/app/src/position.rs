//! Reads the position that a request names, and describes one for the page, which knows no rules.

use riverrook_arena::random_chess960_start;
use riverrook_records::opening;
use riverrook_rules::notation::{Language, Typist};
use riverrook_rules::{Game, GameKind, History, Move, Notation};

use crate::api::{ErrorCode, Failure, LegalMove, Ply, Position, PositionSpec};
use crate::limits::Limits;

pub fn notation<G: Game>(choice: Option<Notation>) -> Result<Notation, Failure> {
    Notation::choose(choice, G::KIND).map_err(Failure::bad_request)
}

impl PositionSpec {
    pub fn kind(&self) -> GameKind {
        self.game.or_else(|| GameKind::of_fen(self.fen.as_deref()?)).unwrap_or_default()
    }

    pub fn start<G: Game>(&self) -> Result<G, Failure> {
        let chess960 = self.chess960.unwrap_or(false);
        let random = (chess960 && self.fen.is_none()).then(|| random_chess960_start(&mut fastrand::Rng::new()));
        let given = || G::from_fen_with(self.fen.as_deref().unwrap_or(G::START_FEN), chess960);
        Ok(random.flatten().map_or_else(given, Ok)?)
    }

    pub fn history<G: Game>(&self, notation: Notation, limits: &Limits) -> Result<History<G>, Failure> {
        self.history_in(notation, Language::ENGLISH, limits)
    }

    /// The same for a user of another language's piece `letters`.
    pub fn history_in<G: Game>(
        &self,
        notation: Notation,
        letters: Language,
        limits: &Limits,
    ) -> Result<History<G>, Failure> {
        let texts = self.moves.as_deref().unwrap_or_default();
        limits.check_plies(texts.len())?;
        let mut history = History::new(self.start::<G>()?);
        let typist = Typist::of(G::KIND, texts, notation, letters);
        for (number, text) in (1..).zip(texts) {
            let read = read_typed(history.position(), text, &typist);
            let (mv, _) = read.map_err(|failure| failure.at(format_args!("move {number} of the list")))?;
            history.push(mv).map_err(Failure::internal)?;
        }
        Ok(history)
    }
}

/// Reads a legal move or the null move, and gives the position after it too.
pub fn read_move<G: Game>(position: &G, text: &str, notation: Notation) -> Result<(Move, G), Failure> {
    read_typed(position, text, &Typist::of(G::KIND, &[text], notation, Language::ENGLISH))
}

fn read_typed<G: Game>(position: &G, text: &str, typist: &Typist) -> Result<(Move, G), Failure> {
    let mv = if text == "0000" { Move::NULL } else { typist.read(position, text)? };
    let next =
        after(position, mv).ok_or_else(|| Failure::new(ErrorCode::IllegalMove, "a side in check cannot pass"))?;
    Ok((mv, next))
}

fn after<G: Game>(position: &G, mv: Move) -> Option<G> {
    if mv.is_null() { position.pass() } else { Some(position.after(mv)) }
}

impl Position {
    pub fn new<G: Game>(history: &History<G>, notation: Notation) -> Self {
        let (position, mut scratch) = (history.position(), history.clone());
        let played = history.positions().iter().zip(history.moves());
        let legal = position.legal_moves().into_iter().map(|mv| LegalMove {
            r#move: position.write_move(mv, Notation::Coordinate),
            text: position.write_move(mv, notation),
            loses: loses_by_repetition(&mut scratch, mv),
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

impl Ply {
    pub fn new<G: Game>(before: &G, mv: Move, notation: Notation) -> Self {
        let next = after(before, mv).expect("a played move was legal");
        let captured = if mv.is_null() { None } else { before.captured(mv) };
        Self {
            r#move: before.write_move(mv, Notation::Coordinate),
            text: before.write_move(mv, notation),
            fen: next.explicit_fen(),
            check: next.in_check(),
            captured: captured.map(|role| role.of(next.turn()).letter().into()),
        }
    }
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
