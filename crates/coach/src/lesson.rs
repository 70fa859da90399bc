//! Whether there is anything to say of a move.
//!
//! A move with a judgement is always explained. So is one that throws a piece away: once a game is decided that hardly
//! changes the winning chances, but most of a beginner's game is played so, ahead or behind.

use riverrook_engine::{EngineGame, Score, exchange};
use riverrook_rules::{History, Move, MoveKind, Role};

use crate::analyst::Finding;
use crate::explain::Explanation;
use crate::formulas::{Judgement, limited_cp};
use crate::review::Step;

const HANGS_PIECE: &str = "hangs-piece";
/// The least material that counts as a piece, in centipawns.
const PIECE: i32 = 200;
/// A sacrifice that lowers the score by less than this has its compensation.
const COMPENSATED_CP: f64 = 100.0;
/// Beyond this score a piece more or less is lost in the network's noise, so the material alone decides.
const SATURATED_CP: i32 = 800;

#[derive(Debug)]
pub(crate) struct Lesson<G> {
    pub explanation: Explanation<G>,
    pub motifs: Vec<&'static str>,
}

impl<G: EngineGame> Lesson<G> {
    /// Of a step that starts from the last position of `history`.
    pub fn of(history: &History<G>, step: &Step) -> Option<Self> {
        let lesson = |explanation: Explanation<G>| Self { motifs: explanation.motifs(), explanation };
        let judged = step.judgement().map(|_| lesson(Explanation::new(history, step)));
        let thrown = giveaway(history.position(), step).map(|step| {
            // Where every move wins or loses, the engine's line is one of many, and what it gains is beside the point.
            let mut explanation = Explanation::new(history, &step);
            (explanation.best.story, explanation.leads_with_miss) = (None, false);
            let mut thrown = lesson(explanation);
            // The piece may be made up for only by others that were there for the taking anyway.
            let [kept, given] =
                [step.before.score, step.after.score_for_mover()].map(|it| step.untempered(limited_cp(it)));
            let is_clear_loss = kept - given >= f64::from(PIECE) && thrown.explanation.material_cost() >= PIECE;
            if is_clear_loss && !thrown.loses_piece_at_once() {
                thrown.explanation.tell_only_the_capture();
                thrown = lesson(thrown.explanation);
            }
            thrown
        });
        let Some(thrown) = thrown.filter(Self::loses_piece_at_once) else { return judged };
        let mut told =
            judged.filter(|it| it.loses_piece_at_once() || it.motifs.contains(&"allows-mate")).unwrap_or(thrown);
        if !told.motifs.contains(&HANGS_PIECE) {
            told.motifs.push(HANGS_PIECE);
        }
        Some(told)
    }

    fn loses_piece_at_once(&self) -> bool {
        self.motifs.contains(&HANGS_PIECE) || self.motifs.contains(&"bad-exchange")
    }
}

/// The reply that seems to win a piece for nothing, where a search should find out whether it does. The engine's own
/// reply will not do: far ahead, it may have better things to do than to take.
pub(crate) fn tempting_capture<G: EngineGame>(before: &G, step: &Step) -> Option<Move> {
    if step.mv.is_null() || step.before.best() == Some(step.mv) || step.judgement() == Some(Judgement::Blunder) {
        return None;
    }
    let (after, least) = (before.after(step.mv), PIECE + exchange::gain(before, step.mv));
    let mut captures = Vec::new();
    after.for_each_move(MoveKind::Noisy, |mv| captures.push(mv));
    captures.retain(|&mv| {
        after.captured(mv).is_some_and(|role| role != Role::Pawn) && exchange::at_least(&after, mv, least)
    });
    captures.into_iter().max_by_key(|&mv| (exchange::gain(&after, mv), Some(mv) == step.after.best()))
}

/// The step as it goes on when the piece is taken, unless giving it is a sound sacrifice. Mates are left out of it,
/// since the piece is the point.
fn giveaway<G: EngineGame>(before: &G, step: &Step) -> Option<Step> {
    let taken = step.capture.as_ref().filter(|taken| taken.best() == tempting_capture(before, step))?;
    // When mate comes at once whatever is played, no piece matters.
    if (step.before.score, step.after.score) == (Score::Mate(-1), Score::Mate(1)) {
        return None;
    }
    let is_sound = match (step.before.score, taken.score_for_mover()) {
        (Score::Mate(fastest @ 1..), Score::Mate(moves @ 1..)) => {
            moves <= fastest || checks_to_the_end(before.after(step.mv), taken)
        }
        (_, Score::Mate(1..)) => true,
        (Score::Cp(kept), Score::Cp(given)) if kept.abs() < SATURATED_CP => {
            step.untempered(kept) - step.untempered(given) < COMPENSATED_CP
        }
        _ => false,
    };
    let without_mate =
        |finding: &Finding| Finding { score: Score::Cp(limited_cp(finding.score)), line: finding.line.clone() };
    (!is_sound).then(|| Step {
        mv: step.mv,
        before: without_mate(&step.before),
        after: without_mate(taken),
        capture: None,
        is_tempered: step.is_tempered,
    })
}

/// Whether every move of the side that gave the piece is a check.
fn checks_to_the_end<G: EngineGame>(mut position: G, taken: &Finding) -> bool {
    taken.line.iter().enumerate().all(|(ply, &mv)| {
        position.play_unchecked(mv);
        ply % 2 == 0 || position.in_check()
    })
}
