//! A review written into the game's own record.

use riverrook_engine::WhiteScore;
use riverrook_records::{AnyRecord, Evaluation, NodeId, Record, Score, with_record};
use riverrook_rules::{Game, Move, Notation};

use crate::words::Phrases;
use crate::{Language, Ply, Report, Review};

/// The glyphs `?!`, `?` and `??`, in the order of the judgements.
const GLYPHS: [u8; 3] = [6, 2, 4];
/// The glyphs that already say how good a move is.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;

impl Review {
    /// The game with a score on every move, and a glyph, an explanation and both lines on each that has a judgement.
    /// Its own comments, glyphs and variations stay.
    pub fn annotated(&self, language: Language, notation: Option<Notation>) -> AnyRecord {
        let (mut record, report) = (self.record.clone(), self.report(language, notation));
        with_record!(&mut record, record => annotate(record, &report, language.phrases()));
        record
    }
}

fn annotate<G: Game>(record: &mut Record<G>, report: &Report, phrases: &Phrases) {
    if record.tags.known("Annotator").is_none() {
        record.tags.set("Annotator", "Riverrook");
    }
    let (game, main_line) = (record.history(), Vec::from_iter(record.main_line()));
    for (ply, (reviewed, &id)) in report.moves.iter().zip(&main_line).enumerate() {
        let notes = record.notes_mut(id);
        let score = match reviewed.score {
            WhiteScore::Cp { cp } => Some(Score::Cp(cp)),
            WhiteScore::Mate { mate, .. } => (mate != 0).then_some(Score::Mate(mate)),
        };
        notes.evaluation = score.map(|score| Evaluation { score, depth: None });
        let Some((judgement, comment)) = reviewed.judgement.zip(reviewed.comment(phrases)) else { continue };
        if !notes.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
            notes.glyphs.insert(0, GLYPHS[judgement as usize]);
        }
        // A file's line breaks may have come between the words of an earlier review.
        if !Vec::from_iter(notes.comment.split_whitespace()).join(" ").contains(&comment) {
            notes.add_comment(&comment);
        }

        let parent = record.parent(id).expect("a move has a parent");
        add_line(record, parent, &moves(&game.positions()[ply], &reviewed.best_line), None);
        let refutation = moves(&game.positions()[ply + 1], &reviewed.refutation);
        if ply + 1 < main_line.len() {
            add_line(record, id, &refutation, None);
        } else if !refutation.is_empty() {
            // After the last move a line would lengthen the game, so it starts from that move played again.
            add_line(record, parent, &[&[game.moves()[ply]], &refutation[..]].concat(), Some(id));
        }
    }
}

fn moves<G: Game>(start: &G, line: &[Ply]) -> Vec<Move> {
    let mut position = start.clone();
    let read = |ply: &Ply| {
        let mv = position.read_move(&ply.r#move).expect("a report's moves read back");
        position.play_unchecked(mv);
        mv
    };
    line.iter().map(read).collect()
}

/// Follows the moves that the record has already, other than `avoided`, and branches off where they part.
fn add_line<G: Game>(record: &mut Record<G>, mut node: NodeId, line: &[Move], avoided: Option<NodeId>) {
    let last = record.main_line().last();
    for &mv in line {
        let known = record.children(node).find(|&child| record.move_at(child) == mv && Some(child) != avoided);
        // A record that has reached a limit goes without the line.
        let Some(next) = known.or_else(|| (Some(node) != last).then(|| record.add(node, mv).ok())?) else { return };
        node = next;
    }
}
