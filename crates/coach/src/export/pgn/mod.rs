//! A review written into the game's own record.

mod signature;
mod unsigned;

use riverrook_engine::WhiteScore;
use riverrook_records::{AnyRecord, Evaluation, NodeId, Notes, Record, Score, with_record};
use riverrook_rules::{Game, Move, Notation};

use self::signature::{Digest, Signature};
use crate::words::Phrases;
use crate::{Judgement, Language, Ply, Report, Review, ReviewedMove};

const ANNOTATOR: &str = "Riverrook";
/// The glyphs that already say how good a move is.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;

impl Review {
    /// The game with a score on every move, and a glyph, an explanation and both lines on each that is faulty.
    /// They replace those of an earlier review. The game's own comments, glyphs, scores and variations stay.
    pub fn annotated(&self, language: Language, notation: Option<Notation>) -> AnyRecord {
        let report = self.report(language, notation);
        with_record!(&self.record, record => {
            let mut record = signature::erase_all(record).unwrap_or_else(|| unsigned::erase_all(record));
            annotate(&mut record, &report, language.phrases());
            record.into()
        })
    }
}

fn annotate<G: Game>(record: &mut Record<G>, report: &Report, phrases: &Phrases) {
    if record.tags.known("Annotator").is_none() {
        record.tags.set("Annotator", ANNOTATOR);
    }
    if !report.unread.is_empty() {
        let text = phrases.paragraph(report.faults(phrases).map(|(sentence, _)| sentence));
        let signature = Signature { text: Some(Digest::of_text(&text)), ..Signature::default() };
        record.notes_mut(NodeId::ROOT).add_comment(&format!("{text} {signature}"));
    }
    let (game, main_line) = (record.history(), Vec::from_iter(record.main_line()));
    // The first move is always signed, or the scores of other programs would pass for those of an unsigned review.
    if let Some(&first) = main_line.first().filter(|_| report.moves.is_empty()) {
        record.notes_mut(first).add_comment(&Signature::default().to_string());
    }
    for (ply, (reviewed, &id)) in report.moves.iter().zip(&main_line).enumerate() {
        let signature = add_notes(record.notes_mut(id), reviewed, phrases);
        if ply == 0 || signature != Signature::default() {
            record.notes_mut(id).add_comment(&signature.to_string());
        }
        if reviewed.explanation.is_none() {
            continue;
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

fn add_notes(notes: &mut Notes, reviewed: &ReviewedMove, phrases: &Phrases) -> Signature {
    let mut signature = Signature::default();
    if notes.evaluation.is_none() {
        signature.score = match reviewed.score {
            WhiteScore::Cp { cp } => Some(Score::Cp(cp)),
            WhiteScore::Mate { mate, .. } => (mate != 0).then_some(Score::Mate(mate)),
        };
        notes.evaluation = signature.score.map(|score| Evaluation { score, depth: None });
    }
    let Some(comment) = reviewed.comment(phrases) else { return signature };
    if let Some(judgement) = reviewed.judgement
        && !notes.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph))
    {
        notes.glyphs.insert(0, glyph_of(judgement));
        signature.glyph = Some(notes.glyphs[0]);
    }
    notes.add_comment(&comment);
    Signature { text: Some(Digest::of_text(&comment)), ..signature }
}

/// `?!`, `?` and `??`.
const fn glyph_of(judgement: Judgement) -> u8 {
    match judgement {
        Judgement::Inaccuracy => 6,
        Judgement::Mistake => 2,
        Judgement::Blunder => 4,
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
    let (last, mut added) = (record.main_line().last(), Vec::new());
    for &mv in line {
        if let Some(known) = record.children(node).find(|&child| record.move_at(child) == mv && Some(child) != avoided)
        {
            node = known;
        } else if Some(node) != last
            && let Ok(next) = record.add(node, mv)
        {
            added.push(next);
            node = next;
        } else {
            // The line would lengthen the game, or the record has reached a limit.
            break;
        }
    }
    if let Some(&first) = added.first() {
        let signature = Signature { line: Some(Digest::of_line(record, &added)), ..Signature::default() };
        record.notes_mut(first).add_comment(&signature.to_string());
    }
}
