//! Entering a node, pruning it, and leaving it.

use riverrook_knowledge::{Knowledge, Slot, Value};
use riverrook_rules::{GameKind, Move};

use super::custom::HARD_NODE_FACTOR;
use super::list::LISTED;
use super::player::{Attempt, Cursor, Frame, MAX_PLY, Phase, Player};
use super::table::{Bound, Stored};
use crate::words::{fetch, load, store};

/// Nearly every position has fewer moves. A node without so much room in the list is only evaluated.
const USUAL_MOST_MOVES: usize = 128;
const RAZORING_MARGIN: i32 = 300;
const NULL_MOVE_DEPTH: i32 = 2;

/// How far above beta a node must stand to be cut off without a search.
#[inline(always)]
pub(super) fn reverse_futility_margin<G: Knowledge>(depth: i32, improving: bool) -> i32 {
    let per_ply = match G::KIND {
        GameKind::Chess => 39,
        GameKind::Xiangqi => 22,
    };
    per_ply * (4 * depth - 3 * i32::from(improving)) / 4 + 3 * depth * depth + 10
}

impl<G: Knowledge> Player<G> {
    /// Plays the frame's move. The child is over at once by rule or by the hash table, or else needs evaluating.
    #[inline(always)]
    pub(super) fn descend(&mut self, at: &mut Cursor, soft_nodes: u32) {
        fetch!(self.line.at(at.place()), &self.frames[at.ply()], &self.frames[at.ply() + 1]);
        let parent = load(&self.frames[at.ply()]);
        self.line.advance(at.place(), parent.mv);
        (at.ply, at.nodes) = (at.ply + 1, at.nodes + 1);

        let (position, passed) = (self.line.at(at.place()), parent.attempt == Attempt::NullMove);
        let is_full = parent.attempt == Attempt::Full;
        let (alpha, beta) = (if is_full { -parent.beta } else { -parent.alpha - 1 }, -parent.alpha);
        let is_overdue = at.nodes / HARD_NODE_FACTOR > soft_nodes;
        let depth = if is_overdue { 0 } else { (parent.depth - 1 - parent.reduction).max(0) };
        let is_pv = parent.is_pv && is_full;
        let reach = if passed || position.quiet_plies() == 0 { 0 } else { parent.reach + 1 };

        let stored = self.table.probe(position.key(), at);
        // A floor is also an estimate, which may prune the node without its being evaluated again.
        let is_clear = stored.bound.is_floor()
            && stored.score - reverse_futility_margin::<G>(depth.into(), false) >= beta
            && !beta.is_decisive()
            && !position.in_check();
        let is_known = !is_pv && (is_clear || stored.depth >= depth && stored.bound.settles(stored.score, beta));
        let verdict = self.line.verdict(at.place(), reach.into(), at.root.into());
        if let Some(score) = verdict.or(is_known.then_some(stored.score)) {
            return at.give(score);
        }
        let start = if passed { parent.start } else { parent.end };
        let frame = Frame {
            alpha,
            beta,
            estimate: stored.score,
            bound: stored.bound,
            hash_move: stored.mv,
            killer: self.frames[at.ply()].killer,
            start,
            depth,
            reach,
            is_pv,
            expects_cut: !is_pv && (parent.attempt == Attempt::Reduced || !passed && !parent.expects_cut),
            ..Frame::ROOT
        };
        store(&mut self.frames[at.ply()], &frame);
        at.phase = Phase::Evaluate;
    }

    /// Standing pat, reverse futility pruning, razoring and the null move, now that the evaluation is known.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, at: &mut Cursor) {
        let frame = |plies_back| &self.frames[at.ply().saturating_sub(plies_back)];
        fetch!(self.line.at(at.place()), frame(0), frame(1), &frame(2).evaluation);
        let (position, mut frame) = (self.line.at(at.place()), load(frame(0)));
        let evaluation = position.known_score().unwrap_or(at.score);
        let (Frame { alpha, beta, .. }, depth) = (frame, i32::from(frame.depth));
        at.phase = Phase::Generate;
        frame.in_check = position.in_check();
        let may_pass = !position.lacks_attackers(position.turn());
        if at.ply() == MAX_PLY || usize::from(frame.start) + USUAL_MOST_MOVES > LISTED {
            at.give(evaluation);
        } else if !frame.in_check {
            let trusts_table = frame.bound.settles(frame.estimate, evaluation) && !frame.estimate.is_decisive();
            let estimate = if trusts_table { frame.estimate } else { evaluation };
            (frame.evaluation, frame.estimate) = (evaluation, estimate);
            frame.improving = at.ply < 2 || evaluation > self.frames[at.ply() - 2].evaluation;
            self.judge_last_move(at, evaluation);

            let may_prune = !frame.is_pv && !beta.is_decisive();
            let margin = if depth == 0 { 0 } else { reverse_futility_margin::<G>(depth, frame.improving) };
            if (depth == 0 || may_prune) && estimate - margin >= beta {
                // Stored, so that the next iteration or move need not evaluate the position again.
                let depth = if estimate == evaluation { 0 } else { frame.depth };
                self.finish(at, &Frame { best: estimate, depth, ..frame }, Bound::Lower);
                // The root keeps its moves' scores, and wants them whole.
                if at.ply > 1 {
                    at.score = (estimate - margin).tempered(beta, 2);
                }
            } else if depth == 0 || may_prune && estimate + RAZORING_MARGIN * depth <= alpha {
                (frame.depth, frame.best, frame.alpha) = (0, estimate, alpha.max(estimate));
            } else if may_prune && frame.expects_cut && depth >= NULL_MOVE_DEPTH && estimate >= beta && may_pass {
                (frame.mv, frame.attempt, frame.reduction) = (Move::NULL, Attempt::NullMove, (4 + depth / 3) as i8);
                at.phase = Phase::Descend;
            }
        }
        store(&mut self.frames[at.ply()], &frame);
    }

    /// A small search has too few cutoffs to order moves by, but each evaluation shows what a quiet move has gained.
    #[inline(always)]
    fn judge_last_move(&mut self, at: &Cursor, evaluation: Value) {
        let parent = &self.frames[at.ply().saturating_sub(1)];
        if at.ply > 0 && parent.slot != Slot::NONE && !parent.in_check {
            let gain = -evaluation - parent.evaluation;
            self.history[parent.slot.index()].push((30 * gain).clamp(-2500, 2500) + 300);
        }
    }

    /// Hands a node's score to its parent, which searches the move again, goes on to the next, or is cut off.
    #[inline(always)]
    pub(super) fn ascend(&mut self, at: &mut Cursor, soft_nodes: u32) {
        if at.ply == 0 {
            return self.end_iteration(at, soft_nodes);
        }
        at.ply -= 1;
        let (score, mut frame) = (-at.score, load(&self.frames[at.ply()]));
        let raises_alpha = score > frame.alpha;
        at.phase = Phase::Pick;
        match frame.attempt {
            Attempt::NullMove if raises_alpha => at.give(if score.is_win() { frame.beta } else { score }),
            Attempt::NullMove => at.phase = Phase::Generate,
            Attempt::Reduced if raises_alpha => {
                (frame.attempt, frame.reduction, at.phase) = (Attempt::Scout, 0, Phase::Descend);
            }
            Attempt::Scout if raises_alpha && frame.is_pv => {
                (frame.attempt, at.phase) = (Attempt::Full, Phase::Descend);
            }
            _ => {
                frame.best = frame.best.max(score);
                if at.ply == 0 {
                    self.rank_by_score(&frame, score + i32::from(raises_alpha));
                }
                frame.skips_quiets |= frame.depth == 0 && !score.is_loss();
                if raises_alpha {
                    (frame.best_move, frame.alpha) = (frame.mv, score);
                }
                if score >= frame.beta {
                    self.reward(at, &mut frame);
                    self.finish(at, &frame, Bound::Lower);
                }
            }
        }
        store(&mut self.frames[at.ply()], &frame);
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, at: &mut Cursor, frame: &Frame, bound: Bound) {
        let mv = if frame.best_move.is_null() { frame.hash_move } else { frame.best_move };
        let stored = Stored { mv, score: frame.best, depth: frame.depth, bound };
        self.table.store(self.line.at(at.place()).key(), at, stored);
        at.give(frame.best);
    }
}
