//! The basic endings: positions drawn at random, and judged by the engine's exact tables.

use std::cmp::Reverse;

use fastrand::Rng;
use riverrook_engine::{EngineGame, Proven, data, ending};
use riverrook_rules::GameKind::{Chess, Xiangqi};
use riverrook_rules::{Color, GameKind, History, Move, Role, Setup, Square, names};
use serde::Serialize;

use super::examiner::{Examiner, Ruling, after, moves_keeping, result_after};
use super::{Goal, StepResult};
use crate::api::{ErrorCode, Failure};

/// A draw that has been kept for this many moves is held.
pub(super) const MOVES_TO_HOLD: usize = 15;
/// Of this many fit positions the hardest is set.
const CANDIDATES: usize = 6;
const MOST_PLACINGS: usize = 100_000;

#[derive(Clone, Copy, Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Ending {
    /// What a library stores, so it never changes.
    #[serde(skip)]
    pub(super) number: i64,
    pub name: &'static str,
    pub game: GameKind,
    pub goal: Goal,
    /// FEN letters, with the user's pieces in capitals, and without the kings.
    pub pieces: &'static str,
    /// In English.
    pub title: &'static str,
}

const fn win(number: i64, game: GameKind, name: &'static str, pieces: &'static str, title: &'static str) -> Ending {
    Ending { number, name, game, goal: Goal::Win, pieces, title }
}

const fn hold(number: i64, game: GameKind, name: &'static str, pieces: &'static str, title: &'static str) -> Ending {
    Ending { goal: Goal::Draw, ..win(number, game, name, pieces, title) }
}

pub const ENDINGS: [Ending; 17] = [
    win(1, Chess, "queen", "Q", "Mate with a queen"),
    win(2, Chess, "rook", "R", "Mate with a rook"),
    win(3, Chess, "pawn", "P", "Win with a pawn"),
    win(4, Chess, "two-bishops", "BB", "Mate with two bishops"),
    win(5, Chess, "bishop-knight", "BN", "Mate with bishop and knight"),
    win(6, Chess, "queen-rook", "Qr", "Win with a queen against a rook"),
    hold(7, Chess, "hold-pawn", "p", "Hold against a pawn"),
    hold(8, Chess, "hold-bishop-rook", "Br", "Hold with a bishop against a rook"),
    hold(9, Chess, "hold-knight-rook", "Nr", "Hold with a knight against a rook"),
    win(10, Xiangqi, "pawn-king", "P", "Win with a pawn against the bare king"),
    win(11, Xiangqi, "chariot-advisors", "Raa", "Win with a chariot against two advisors"),
    win(12, Xiangqi, "chariot-three-guards", "Rabb", "Win with a chariot against an advisor and two elephants"),
    win(13, Xiangqi, "horse-advisor", "Na", "Win with a horse against an advisor"),
    win(14, Xiangqi, "cannon-advisors", "CAaa", "Win with cannon and advisor against two advisors"),
    hold(15, Xiangqi, "hold-guards-chariot", "AABBr", "Hold with all four guards against a chariot"),
    hold(16, Xiangqi, "hold-elephant-horse", "Bn", "Hold with an elephant against a horse"),
    hold(17, Xiangqi, "hold-advisor-pawn", "Ap", "Hold with an advisor against a pawn"),
];

impl Ending {
    pub(super) fn named(name: &str) -> Result<Self, Failure> {
        let name = names::choose("ending", name, &ENDINGS.map(|it| it.name)).map_err(Failure::bad_request)?;
        Ok(ENDINGS.into_iter().find(|it| it.name == name).expect("it was chosen among them"))
    }

    pub(super) fn numbered(number: i64) -> Result<Self, Failure> {
        let found = ENDINGS.into_iter().find(|it| it.number == number);
        found.ok_or_else(|| Failure::internal(format!("the library has an unknown ending, {number}")))
    }

    fn result(self) -> Proven {
        if self.goal == Goal::Draw { Proven::Draw } else { Proven::Win }
    }

    /// A quiet position in which the user, who is to move, can reach the goal.
    pub(super) fn generate<G: EngineGame>(self, seed: u32) -> Result<G, Failure> {
        let mut rng = Rng::with_seed(seed.into());
        let side = if rng.bool() { Color::White } else { Color::Black };
        let has_capture = |position: &G| position.legal_moves().into_iter().any(|mv| position.is_noisy(mv));
        let ends_game = |position: &G| {
            position
                .legal_moves()
                .into_iter()
                .any(|mv| position.after(mv).outcome_without_moves().is_some_and(|outcome| outcome.winner.is_some()))
        };
        let is_fit = |position: &G| {
            ending::probe(position) == Some(self.result())
                && position.count_moves() > 1
                && !position.is_dead()
                && position.pass().is_some_and(|passed| !has_capture(&passed))
                && !has_capture(position)
                && !ends_game(position)
        };
        // Few right moves make it hard, but so would the stalemates of a king that is already cornered.
        let ease = |position: &G| {
            let percent_right = 100 * moves_keeping(position, self.result()).len() / position.count_moves();
            (percent_right.min(50), Reverse(position.pass().map(|passed| passed.count_moves())))
        };
        let placings = (0..MOST_PLACINGS).filter_map(|_| self.place::<G>(side, &mut rng));
        let position = placings.filter(is_fit).take(CANDIDATES).min_by_key(ease);
        data::none_missing().map_err(|error| Failure::new(ErrorCode::EngineFailed, error))?;
        position.ok_or_else(|| Failure::internal(format!("no position was found for the ending {}", self.name)))
    }

    fn place<G: EngineGame>(self, side: Color, rng: &mut Rng) -> Option<G> {
        let mut setup = Setup { turn: side, ..Setup::default() };
        for letter in "Kk".chars().chain(self.pieces.chars()) {
            let piece = Role::from_letter(letter)?.of(if letter.is_uppercase() { side } else { !side });
            let is_free = |&square: &Square| setup.board[square.index()].is_none() && G::can_stand(piece, square);
            let free = Vec::from_iter(Square::all::<G>().filter(is_free));
            setup.board[free[rng.u32(..free.len() as u32) as usize].index()] = Some(piece);
        }
        G::from_setup(&setup).ok()
    }

    /// A move is wrong as soon as the tables say so, or if the rules end the game badly with it or with the reply.
    /// Without its tables, no move is judged.
    pub(super) fn rule<G: EngineGame>(self, examiner: &mut Examiner, history: &History<G>, mv: Move) -> Option<Ruling> {
        let side = history.position().turn();
        let is_reached = |history: &History<G>| {
            Some(history.outcome()?.winner.map_or(self.goal == Goal::Draw, |winner| winner == side))
        };
        let played = after(history, mv);
        if let Some(is_reached) = is_reached(&played) {
            return Some(Ruling::solved_if(is_reached));
        }
        let reply = examiner.best_line(&played)?[0];
        let has_slipped = result_after(history.position(), mv).is_some_and(|result| result < self.result());
        data::none_missing().ok()?;
        let is_held = self.goal == Goal::Draw && played.moves().len().div_ceil(2) >= MOVES_TO_HOLD;
        let ruling = match is_reached(&after(&played, reply)) {
            _ if has_slipped => Ruling::new(StepResult::Wrong),
            Some(is_reached) => Ruling::solved_if(is_reached),
            None if is_held => Ruling::new(StepResult::Solved),
            None => Ruling::new(StepResult::Continues),
        };
        Some(Ruling { reply: Some(reply), ..ruling })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use riverrook_rules::{Game, with_game};

    use super::*;

    #[test]
    fn every_ending_has_varied_positions() {
        for ending in ENDINGS {
            let fen = |seed| with_game!(ending.game, G => ending.generate::<G>(seed).unwrap().fen());
            assert!(HashSet::<String>::from_iter((0..6).map(fen)).len() > 3, "{}", ending.name);
        }
    }
}
