//! What a line's first move takes or threatens, where the count of material at its end tells nothing.

use riverrook_engine::EngineGame;
use riverrook_rules::{Bitboard, Role, Square};

use super::board::Board;
use super::claim::{Fact, Spot};
use super::features::is_fighter;
use super::material::PAWN;
use super::scales::{edited, moved, weigh};
use super::strategy::{Contrast, Reason};
use super::{SHOWN_PLIES, defence};

/// Whether the other line leaves a piece on the board for some plies.
fn is_spared<G: EngineGame>(contrast: &Contrast<G>, origin: Square, plies: usize) -> bool {
    contrast.other.whereabouts(origin, contrast.other.moves.len().min(plies)).is_some()
}

/// What the side gains by some plies of the line.
fn gain<G: EngineGame>(contrast: &Contrast<G>, plies: impl Iterator<Item = usize>) -> i32 {
    let Contrast { line, side, .. } = *contrast;
    plies.map(|ply| line.gain(ply)).sum::<i32>() * if line.attacker() == side { 1 } else { -1 }
}

/// The first move wins something that the other line does not take as soon, whatever is won back later.
pub(super) fn capture<G: EngineGame>(contrast: &Contrast<G>) -> Option<Reason> {
    let (line, ply) = (contrast.line, contrast.start());
    let (position, square) = (&line.positions[ply], line.capture_square(ply)?);
    let is_retaken = ply == 1 && line.capture_square(0) == Some(square);
    let worth = gain(
        contrast,
        (if is_retaken { 0 } else { ply }..).take_while(|&ply| line.capture_square(ply) == Some(square)),
    );
    // Material that goes straight back elsewhere is an exchange.
    let is_traded = line.capture_square(ply + 1).is_some_and(|it| it != square && line.gain(ply + 1).abs() >= worth);
    let paid = if ply == 1 && !is_retaken { line.gain(0) } else { 0 };
    let (other, victim) = (contrast.other, line.victim(ply)?);
    // If the other line takes it a move later, what counts is what it takes first.
    let sells_itself = ply == 0 && other.moves.get(1).is_some_and(|mv| mv.from() == victim);
    let worth = if is_spared(contrast, victim, 4) {
        worth
    } else if sells_itself {
        worth.min(-other.gain(1))
    } else {
        0
    };
    if worth < PAWN || paid > worth || is_traded {
        return None;
    }
    let fact = match line.positions[0].captured(line.moves[0]).filter(|_| is_retaken) {
        Some(took) if position.worth_at(square) - line.gain(0) >= PAWN => {
            Fact::BadExchange { target: Spot::new(position, square), took }
        }
        Some(_) => return None,
        None => defence::weakness(position, line.moves[ply]),
    };
    Some(Reason { ply, fact, worth })
}

/// The first move threatens a piece, or two, and the line soon takes one that the other line keeps.
pub(super) fn threat<G: EngineGame>(contrast: &Contrast<G>) -> Option<Reason> {
    let (line, ply) = (contrast.line, contrast.start() + 1);
    let (mv, before, after) = (*line.moves.get(ply - 1)?, &line.positions[ply - 1], &line.positions[ply]);
    let passed = after.pass().filter(|_| line.capture_square(ply).is_none_or(|square| square != mv.to()))?;
    let threatened = after.by_color(after.turn()).filter(|square| passed.can_win_piece(square, 0));
    let is_new = |square: &Square| after.attacks(mv.to(), *square) && !before.attacks(mv.from(), *square);
    let aim = threatened.squares().filter(is_new).max_by_key(|&square| after.worth_at(square))?;
    let (capture, victim) = (ply + 1..ply + 4).step_by(2).find_map(|capture| {
        let victim = line.origin(line.capture_square(capture)?, capture, ply)?;
        (threatened.has(victim) && is_spared(contrast, line.victim(capture)?, SHOWN_PLIES)).then_some((capture, victim))
    })?;
    let spot = |square| Spot::new(after, square);
    let others =
        threatened.squares().filter(|&it| it != victim && after.worth_at(it) >= after.worth_at(victim).min(2 * PAWN));
    let fact = match others.max_by_key(|&other| (other == aim, after.worth_at(other))) {
        Some(other) if [victim, other].contains(&aim) => {
            Fact::DoubleThreat { target: spot(victim), other: spot(other) }
        }
        _ if victim == aim => Fact::Hunted { attacker: spot(mv.to()), target: spot(victim) },
        _ => return None,
    };
    let settled = (capture..).find(|&ply| line.capture_square(ply).is_none())?;
    Some(Reason { ply, fact, worth: gain(contrast, contrast.start()..settled) })
}

/// The first move drives a piece or the king away, which the other line never does. Undoing it takes both moves back.
pub(super) fn tempo<G: EngineGame>(contrast: &Contrast<G>) -> Option<Reason> {
    let Contrast { line, other, side } = *contrast;
    let ply = contrast.start();
    let (mv, flight, after) = (*line.moves.get(ply)?, *line.moves.get(ply + 1)?, &line.positions[ply + 1]);
    let is_quiet = line.capture_square(ply).is_none() && line.capture_square(ply + 1).is_none();
    let is_new = after.attacks(mv.to(), flight.from()) && !line.positions[ply].attacks(mv.from(), flight.from());
    let is_threat = match after.role_at(flight.from())? {
        Role::King => true,
        role => is_fighter::<G>(role) && after.pass()?.can_win_piece(flight.from(), 0),
    };
    let is_played_there = other.moves.iter().take(contrast.horizon()).any(|&it| it == mv);
    if !(is_quiet && is_new && is_threat) || is_played_there {
        return None;
    }
    let undone = |now: usize| {
        let position = &line.positions[now];
        let stays = [mv, flight].iter().all(|it| line.origin(it.to(), now, ply) == Some(it.from()));
        let edit = [moved(position, flight.to(), flight.from()), moved(position, mv.to(), mv.from())].concat();
        edited(position, &edit).filter(|_| stays)
    };
    let [attacker, target] = [mv.to(), flight.from()].map(|square| Spot::new(after, square));
    Some(Reason { ply: ply + 1, fact: Fact::Tempo { attacker, target }, worth: weigh(line, ply + 2, side, undone)? })
}
