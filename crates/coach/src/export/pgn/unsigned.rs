//! Recognises the reviews of release 0.1, which signed nothing, by their `Annotator` tag and their wording.

use std::collections::HashSet;
use std::iter::successors;
use std::sync::LazyLock;

use riverrook_records::{NodeId, Record};
use riverrook_rules::notation::{looks_like_move, spelled_move_length};
use riverrook_rules::{Game, Notation};

use super::{ANNOTATOR, glyph_of};
use crate::Judgement::{Blunder, Inaccuracy, Mistake};

/// In the order of the judgements in the table of wordings.
const GLYPHS: [u8; 3] = [glyph_of(Inaccuracy), glyph_of(Mistake), glyph_of(Blunder)];
/// That release showed this much of a line, and more only where its explanation needed it.
const SHOWN_PLIES: usize = 6;
/// In bytes. No explanation is longer, nor are those of a few reviews together.
const LONGEST_EXPLANATION: usize = 2000;
const MOST_STACKED: usize = 8;

struct Wording {
    judgements: Vec<&'static str>,
    /// The start of the sentence after which an explanation says no more.
    better: &'static str,
    pieces: Vec<&'static str>,
}

static WORDINGS: LazyLock<Vec<Wording>> = LazyLock::new(|| {
    let rows = include_str!("unsigned-words.tsv").lines().filter(|row| !row.starts_with('#'));
    let wording = |row: &'static str| {
        let [judgements, better, pieces] = Vec::from_iter(row.split('\t')).try_into().expect("a row has three columns");
        Wording { judgements: judgements.split('|').collect(), better, pieces: pieces.split('|').collect() }
    };
    rows.map(wording).collect()
});

/// An explanation that was found in a comment.
struct Found {
    /// The comment without it.
    rest: String,
    glyph: u8,
    /// The moves that it names, as they were written.
    moves: Vec<String>,
}

/// The record without the scores, glyphs, explanations and lines of such a review.
pub fn erase_all<G: Game>(record: &Record<G>) -> Record<G> {
    // The wording alone proves nothing: people and other programs write much the same.
    if record.tags.get("Annotator") != Some(ANNOTATOR) {
        return record.clone();
    }
    let (mut record, mut removed) = (record.clone(), HashSet::new());
    let (main_line, positions) = (Vec::from_iter(record.main_line()), Vec::from_iter(record.positions()));
    for (ply, &id) in main_line.iter().enumerate() {
        // Each review of the file added its own explanation.
        for _ in 0..MOST_STACKED {
            let notes = record.notes(id);
            let Some(found) = notes.evaluation.and_then(|_| find(&notes.comment)) else { break };
            let notes = record.notes_mut(id);
            notes.comment = found.rest;
            if notes.glyphs.first() == Some(&found.glyph) {
                notes.glyphs.remove(0);
            }
            let lines = Lines { record: &record, main_line: &main_line, positions: &positions, named: &found.moves };
            removed.extend(lines.best(ply).into_iter().chain(lines.refutation(ply)));
        }
    }
    for &id in &main_line {
        record.notes_mut(id).evaluation.take_if(|evaluation| evaluation.depth.is_none());
    }
    record.without(|id| removed.contains(&id))
}

/// Finds the variations that go with an explanation. One that has notes is someone's own.
struct Lines<'a, G> {
    record: &'a Record<G>,
    main_line: &'a [NodeId],
    positions: &'a [G],
    named: &'a [String],
}

impl<G: Game> Lines<'_, G> {
    fn best(&self, ply: usize) -> Option<NodeId> {
        self.alternatives(ply).filter(|&id| self.is_named(ply, id)).last()
    }

    fn refutation(&self, ply: usize) -> Option<NodeId> {
        let Some(&reply) = self.main_line.get(ply + 1) else {
            // After the last move it starts from that move played again.
            let played = self.record.move_at(self.main_line[ply]);
            return self.alternatives(ply).filter(|&id| self.record.move_at(id) == played).last();
        };
        // Where the game followed it, it branches off later, and is known by its length.
        let branches_later = || {
            (2..=SHOWN_PLIES).find_map(|depth| {
                let length = |id| successors(Some(id), |&id| self.record.first_child(id)).count();
                let is_rest = |&id: &NodeId| depth - 1 + length(id) == SHOWN_PLIES || self.is_named(ply + depth, id);
                self.alternatives(ply + depth).find(is_rest)
            })
        };
        self.best(ply + 1).or_else(|| self.is_named(ply + 1, reply).then(branches_later)?)
    }

    /// The variations without notes that replace a move of the game.
    fn alternatives(&self, ply: usize) -> impl Iterator<Item = NodeId> {
        let first = self.main_line.get(ply).and_then(|&id| self.record.next_sibling(id));
        successors(first, |&id| self.record.next_sibling(id)).take(MOST_STACKED).filter(|&id| self.is_bare(id))
    }

    fn is_bare(&self, first: NodeId) -> bool {
        const MOST_MOVES: usize = 200;
        let mut pending = vec![first];
        for _ in 0..MOST_MOVES {
            let Some(id) = pending.pop() else { return true };
            if !self.record.notes(id).is_empty() {
                return false;
            }
            pending.extend(self.record.children(id).take(MOST_MOVES));
        }
        false
    }

    fn is_named(&self, ply: usize, id: NodeId) -> bool {
        let written = |notation| self.positions[ply].write_move(self.record.move_at(id), notation);
        Notation::all_for(G::KIND).any(|notation| self.named.contains(&written(notation)))
    }
}

/// The last explanation of a comment, in any language.
fn find(comment: &str) -> Option<Found> {
    let openings = WORDINGS.iter().flat_map(|wording| {
        let judgements = wording.judgements.iter().zip(GLYPHS);
        judgements.flat_map(move |(judgement, glyph)| {
            comment
                .rmatch_indices(judgement)
                .take(MOST_STACKED)
                .map(move |(start, it)| (start, it.len(), glyph, wording))
        })
    });
    let found = openings.filter_map(|(start, opening, glyph, wording)| {
        let text = &comment[start + opening..];
        let (length, moves) = wording.explanation(&text[..text.floor_char_boundary(LONGEST_EXPLANATION)])?;
        let rest = format!("{} {}", comment[..start].trim(), text[length..].trim()).trim().into();
        Some((start, Found { rest, glyph, moves }))
    });
    found.max_by_key(|&(start, _)| start).map(|(_, found)| found)
}

impl Wording {
    /// The length of the whole sentences in this wording that `text` starts with, and the moves that they name.
    fn explanation(&self, text: &str) -> Option<(usize, Vec<String>)> {
        let has_full_stops = self.judgements[0].ends_with(['.', '。']);
        let (mut rest, mut moves, mut whole, mut is_last) = (text, Vec::new(), None, false);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ":：,，、%".contains(c));
            let piece = self.pieces.iter().filter_map(|piece| match_length(rest, piece)).max().unwrap_or(0);
            let written = move_or_number_length(rest);
            is_last |= match_length(rest, self.better).is_some();
            if piece.max(written) == 0 {
                return whole;
            } else if written > piece && looks_like_move(&rest[..written]) {
                moves.push(rest[..written].to_owned());
            }
            rest = &rest[piece.max(written)..];
            let after_sentence = if has_full_stops {
                rest.trim_start_matches('%').strip_prefix(['.', '。'])
            } else {
                Some(rest).filter(|rest| rest.chars().next().is_none_or(char::is_whitespace))
            };
            let Some(after) = after_sentence else { continue };
            rest = after;
            whole = (!moves.is_empty()).then(|| (text.len() - rest.len(), moves.clone()));
            if is_last && written > piece {
                return whole;
            }
        }
    }
}

/// How much of `text` is `piece`, whatever its capitals and line breaks.
fn match_length(text: &str, piece: &str) -> Option<usize> {
    let mut rest = text.chars();
    let fits = |own: char| rest.next().is_some_and(|c| c.to_lowercase().eq([own]) || (own == ' ' && c.is_whitespace()));
    piece.chars().all(fits).then(|| text.len() - rest.as_str().len())
}

fn move_or_number_length(text: &str) -> usize {
    let word = text.split(|c: char| !(c.is_ascii_alphanumeric() || "+-=#/.".contains(c))).next().unwrap_or_default();
    let word = word.trim_end_matches('.');
    let is_known = word.parse::<u8>().is_ok() || (!word.is_empty() && looks_like_move(word));
    spelled_move_length(text).unwrap_or(if is_known { word.len() } else { 0 })
}
