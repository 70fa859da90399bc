//! The wrong exchange: an even trade that one line makes and the other does not.

use riverrook_engine::{EngineGame, Score};
use riverrook_rules::{Bitboard, Color, GameKind, Role, Square};
use serde::Serialize;

use super::SHOWN_PLIES;
use super::board::{Board, worth};
use super::claim::Fact;
use super::features::{fighters, is_fighter, king_attackers, safe_moves};
use super::material::PAWN;
use super::strategy::{Contrast, Reason};

/// A piece is more active than another if it has this many more safe moves.
const MORE_MOVES: usize = 3;
/// What an exchange has changed may take this many plies to show.
const SETTLING: usize = 3;

/// Why an even trade favours a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Upshot {
    /// Only kings and pawns are left.
    PawnEnding,
    /// The piece that it took was one of two or more that attacked the squares around its king.
    EndsAttack,
    /// It was ahead in material, and stays so.
    Ahead,
    /// It alone still has two bishops.
    BishopPair,
    /// The piece that it took had at least three more safe moves than the one that it gave.
    ActivePiece,
    /// The piece that it gave stood on its first square, and the other did not.
    IdlePiece,
    /// It took a pawn of the middle files for one from another file.
    CentrePawn,
}

pub(super) fn exchange<G: EngineGame>(contrast: &Contrast<G>, drop: i32) -> Option<Reason> {
    let Contrast { line, other, side } = *contrast;
    // Either the judged move or the line's first begins it.
    let first = (0..=contrast.start()).find(|&ply| line.capture_square(ply).is_some())?;
    let end = (first..).find(|&ply| line.capture_square(ply).is_none())?;
    let is_pawn_ending = |position: &G| G::KIND == GameKind::Chess && !fighters(position).any();
    let (start, other_end) = (&line.positions[0], other.moves.len().min(SHOWN_PLIES));
    if is_pawn_ending(&line.positions[end]) && !is_pawn_ending(&other.positions[other_end]) {
        // A pawn ending is all calculation, so there the search's verdict stands for the network's.
        let sign = if line.attacker() == side { 1 } else { -1 };
        let favours = matches!(line.score, Score::Cp(cp) if sign * cp > -PAWN / 2);
        return favours.then_some(Reason {
            ply: end,
            fact: Fact::Exchange { upshot: Upshot::PawnEnding },
            worth: drop,
        });
    }

    let plies = if line.positions[first].turn() == side { [first, first + 1] } else { [first + 1, first] };
    let [taken, given] = [line.victim(plies[0])?, line.victim(plies[1])?];
    let is_even = (start.worth_at(taken) - start.worth_at(given)).abs() < PAWN;
    let is_kept = |origin| other.whereabouts(origin, other_end).is_some();
    if !is_even || end != first + 2 || !(is_kept(taken) || is_kept(given)) {
        return None;
    }
    let upshot = upshot(start, &line.positions[end], side, taken, given)?;
    Some(Reason {
        ply: end,
        fact: Fact::Exchange { upshot },
        worth: contrast.lead(end).max(contrast.lead(end + SETTLING))?,
    })
}

fn upshot<G: EngineGame>(start: &G, end: &G, side: Color, taken: Square, given: Square) -> Option<Upshot> {
    let role = start.role_at(taken)?;
    if !is_fighter::<G>(role) {
        let is_central = |pawn: Square| (2 * pawn.file::<G>()).abs_diff(G::FILES - 1) <= 1;
        return (role == Role::Pawn && fighters(end).count() >= 6 && is_central(taken) && !is_central(given))
            .then_some(Upshot::CentrePawn);
    }
    let is_chess = G::KIND == GameKind::Chess;
    let attackers = king_attackers(start, !side);
    let bishops = |side| end.by_piece(Role::Bishop.of(side)).count();
    let moves = safe_moves(start, taken).zip(safe_moves(start, given));
    let is_home = |square| G::start().piece_at(square) == start.piece_at(square);
    let upshots = [
        (Upshot::EndsAttack, attackers.has(taken) && attackers.count() >= 2),
        (Upshot::Ahead, lead(start, side).min(lead(end, side)) >= PAWN),
        (Upshot::BishopPair, is_chess && role == Role::Bishop && (bishops(side), bishops(!side)) == (2, 1)),
        (Upshot::ActivePiece, moves.is_some_and(|(theirs, own)| theirs >= own + MORE_MOVES)),
        (Upshot::IdlePiece, is_home(given) && !is_home(taken)),
    ];
    upshots.into_iter().find_map(|(upshot, holds)| holds.then_some(upshot))
}

fn lead<G: EngineGame>(position: &G, side: Color) -> i32 {
    let pieces = position.pieces().filter(|(piece, _)| piece.role() != Role::King);
    pieces.map(|(piece, _)| worth::<G>(piece.role()) * if piece.color() == side { 1 } else { -1 }).sum()
}
