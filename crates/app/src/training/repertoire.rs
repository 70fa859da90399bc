//! A position of the user's repertoire, and where a game leaves that repertoire.

use std::iter::successors;

use riverrook_library::training::{ExerciseKind, position_subject, repertoire_nodes};
use riverrook_library::{Error, Library, Owner, Stored};
use riverrook_records::{NodeId, Record, with_record};
use riverrook_rules::{Color, Game, History, Move, Notation};
use serde::Serialize;

use super::examiner::{Ruling, comment};
use crate::api::Failure;

pub(super) struct Choice<G> {
    record: Record<G>,
    /// The move of the line that is shown.
    node: NodeId,
    /// All that the repertoire has here, in any of its games.
    accepted: Vec<Move>,
}

impl<G: Game> Choice<G> {
    /// Also gives the first line of the record that leads to the position, if one does.
    pub fn find(
        library: &Library,
        owner: &Owner,
        record: Record<G>,
        subject: i64,
    ) -> Result<Option<(Self, History<G>)>, Failure> {
        let in_lines_of = |side| {
            repertoire_nodes(&record, side)
                .find(|(_, before)| before.turn() == side && position_subject(before) == subject)
        };
        let Some((node, position)) = Color::ALL.into_iter().find_map(in_lines_of) else { return Ok(None) };
        let path = Vec::from_iter(successors(record.parent(node), |&node| record.parent(node)));
        let mut history = History::new(record.start().clone());
        for &node in path.iter().rev().skip(1) {
            history.push(record.move_at(node)).expect("a record's moves are legal");
        }
        let accepted = library.repertoire_moves(owner, position.turn(), &[position])?.concat();
        Ok(Some((Self { record, node, accepted }, history)))
    }

    pub fn solution(&self) -> Vec<Move> {
        vec![self.record.move_at(self.node)]
    }

    pub fn rule(&self, mv: Move) -> Ruling {
        if mv == self.record.move_at(self.node) {
            return Ruling { comment: comment(&self.record, self.node), ..Ruling::solved_if(true) };
        }
        let is_accepted = self.accepted.contains(&mv);
        Ruling { is_alternative: is_accepted, ..Ruling::solved_if(is_accepted) }
    }
}

/// Where a game left the repertoire for one side, not to come back.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Departure {
    /// Whose repertoire it is.
    pub side: Color,
    /// The index in the game's moves of the first that is not in it.
    pub ply: usize,
    /// Who played that move.
    pub by: Color,
    pub text: String,
    /// The repertoire's moves there. Empty if its line had come to an end.
    pub expected: Vec<String>,
}

/// One for each of these sides whose repertoire the game was in and did not stay in.
pub(crate) fn departures(
    library: &Library,
    owner: &Owner,
    stored: &Stored,
    sides: &[Color],
    notation: Notation,
) -> Result<Vec<Departure>, Failure> {
    let decks = library.decks(owner)?;
    let has_repertoire = |&side: &Color| decks.iter().any(|deck| deck.side == Some(side));
    let mut departures = Vec::new();
    for side in sides.iter().copied().filter(has_repertoire) {
        read_repertoire(library, owner)?;
        departures
            .extend(with_record!(&stored.record, it => departure(library, owner, &it.history(), side, notation))?);
    }
    Ok(departures)
}

/// Takes in the latest edits. What a quota keeps out is told with the queue.
pub(super) fn read_repertoire(library: &Library, owner: &Owner) -> Result<(), Failure> {
    match library.read_decks(owner, Some(ExerciseKind::Repertoire)) {
        Ok(_) | Err(Error::OverQuota(_)) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

fn departure<G: Game>(
    library: &Library,
    owner: &Owner,
    game: &History<G>,
    side: Color,
    notation: Notation,
) -> Result<Option<Departure>, Failure> {
    let known = library.repertoire_moves(owner, side, game.positions())?;
    let Some(last) = known.iter().rposition(|moves| !moves.is_empty()) else { return Ok(None) };
    let ply = last + usize::from(game.moves().get(last).is_some_and(|mv| known[last].contains(mv)));
    Ok(game.moves().get(ply).map(|&mv| {
        let position = &game.positions()[ply];
        let expected = known[ply].iter().map(|&mv| position.write_move(mv, notation)).collect();
        Departure { side, ply, by: position.turn(), text: position.write_move(mv, notation), expected }
    }))
}
