//! Forward pruning: skipping nodes and moves that are very unlikely to matter. Each rule is a bet that can be wrong,
//! and each gains more in depth than it loses in errors.

use riverrook_knowledge::Slot;

use super::depth::{PLY, late_move_reduction};
use super::node::{Candidate, Node, Window, estimate};
use super::{Search, Stopped};
use crate::table::Entry;
use crate::tuning::{Tuning, tuning};
use crate::{Bound, EngineGame, Value, exchange};

/// From this depth on, a null move's cutoff is checked by a search without null moves.
const NULL_MOVE_VERIFICATION_DEPTH: i32 = 14;
const PROBCUT_REDUCTION: i32 = 4;
const HUNT_FUTILITY_DEPTH: i32 = 2;
const HISTORY_PRUNING_DEPTH: i32 = 4;
const NOISY_FUTILITY_DEPTH: i32 = 6;
/// An evaluation this far below alpha gets the usual number of quiet moves. Its lead over that counts up to a limit.
const NEAR_ALPHA: i32 = 30;
const MOST_LEAD: i32 = 90;

/// What becomes of a move before it is searched.
#[derive(PartialEq, Eq)]
pub(super) enum Pruning {
    Search,
    Skip,
    /// Skip this move and the quiet ones still to come.
    SkipQuiets,
}

impl<G: EngineGame> Search<'_, G> {
    /// A score for a node off the principal variation, if one can be had without searching its moves in full.
    #[inline]
    pub(super) fn prune_node(&mut self, node: &Node) -> Result<Option<Value>, Stopped> {
        if node.window.beta.is_decisive() {
            return Ok(None);
        }
        if self.hunts_mate {
            return self.prune_node_in_hunt(node);
        }
        if let Some(score) = Self::stored_probcut(node) {
            return Ok(Some(score));
        }
        let Some(evaluation) = node.evaluation else { return Ok(None) };
        let estimate = estimate(evaluation, node.stored);
        if let Some(score) = Self::reverse_futility(node, estimate) {
            return Ok(Some(score));
        }
        if let Some(score) = self.razor(node, estimate)? {
            return Ok(Some(score));
        }
        if let Some(score) = self.null_move(node, estimate)? {
            return Ok(Some(score));
        }
        self.probcut(node, evaluation)
    }

    /// No lead in material is safe from a mate, so margins count only at the horizon.
    #[cold]
    fn prune_node_in_hunt(&mut self, node: &Node) -> Result<Option<Value>, Stopped> {
        let Some(evaluation) = node.evaluation else { return Ok(None) };
        let estimate = estimate(evaluation, node.stored);
        match Self::reverse_futility(node, estimate) {
            Some(score) if node.depth <= HUNT_FUTILITY_DEPTH => Ok(Some(score)),
            _ => self.null_move(node, estimate),
        }
    }

    /// A search that was a little too shallow will do, if it cleared beta by a wide margin.
    #[inline]
    fn stored_probcut(node: &Node) -> Option<Value> {
        let target = node.window.beta + tuning::<G>().stored_probcut_margin;
        let entry = node.stored.filter(|entry| entry.bound.is_floor() && !entry.score.is_decisive())?;
        (entry.score >= target && entry.depth >= (node.depth - PROBCUT_REDUCTION).max(1)).then_some(target)
    }

    /// So far above beta, the opponent will not catch up in the few plies left.
    #[inline]
    fn reverse_futility(node: &Node, estimate: Value) -> Option<Value> {
        let (tuning, depth) = (tuning::<G>(), node.depth);
        let margin = tuning.reverse_futility_margin * (4 * depth - 3 * i32::from(node.improving)) / 4
            + tuning.reverse_futility_growth * depth * depth
            + tuning.reverse_futility_doubt * node.doubt() / 16;
        let applies = !node.was_pv && depth <= tuning.reverse_futility_depth;
        (applies && estimate - margin >= node.window.beta).then(|| estimate.tempered(node.window.beta, 2))
    }

    /// So far below alpha, only a capture could help: if none does, give up.
    #[inline]
    fn razor(&mut self, node: &Node, estimate: Value) -> Result<Option<Value>, Stopped> {
        let (tuning, alpha) = (tuning::<G>(), node.window.alpha);
        if node.depth > tuning.razoring_depth || estimate + tuning.razoring_margin * node.depth > alpha {
            return Ok(None);
        }
        Ok(Some(self.quiesce::<false>(node.window)?).filter(|&score| score <= alpha))
    }

    /// If the position still reaches beta after passing, a real move surely would.
    #[inline]
    fn null_move(&mut self, node: &Node, estimate: Value) -> Result<Option<Value>, Stopped> {
        let (beta, ply) = (node.window.beta, self.path.ply());
        let just_passed = self.path.frame(0).arrival == Slot::NONE;
        let allowed = node.depth >= 2 && !just_passed && ply >= self.null_move_from_ply;
        let position = self.path.position();
        let failed_before = node.stored.is_some_and(|entry| entry.bound == Bound::Upper && entry.score < beta);
        let is_promising = node.expects_cutoff && estimate >= beta && !failed_before;
        if !allowed || !is_promising || position.lacks_attackers(position.turn()) {
            return Ok(None);
        }
        let surplus = ((estimate - beta) / tuning::<G>().null_move_surplus).min(3);
        let depth = node.depth - tuning::<G>().null_move_reduction - node.depth / 3 - surplus;
        self.path.push_null();
        let score = -self.search::<false>(node.window.flipped(), depth, false)?;
        self.path.pop();
        if score < beta {
            return Ok(None);
        }
        if node.depth >= NULL_MOVE_VERIFICATION_DEPTH && self.null_move_from_ply == 0 {
            self.null_move_from_ply = ply + 1 + (3 * depth.max(0) / 4) as usize;
            let verified = self.search::<false>(node.window, depth, false)?;
            self.null_move_from_ply = 0;
            if verified < beta {
                return Ok(None);
            }
        }
        // A win that needs an illegal pass is not proved.
        Ok(Some(if score.is_win() { beta } else { score }))
    }

    /// A capture that clears beta by a wide margin in a shallow search would very likely clear it in a full one.
    #[inline]
    fn probcut(&mut self, node: &Node, evaluation: Value) -> Result<Option<Value>, Stopped> {
        let margin = tuning::<G>().probcut_margin - i32::from(node.improving) * tuning::<G>().probcut_improving;
        let target = node.window.beta + margin;
        let refuted = node.stored.is_some_and(|entry| entry.bound != Bound::None && entry.score < target);
        if node.depth <= PROBCUT_REDUCTION || node.was_pv || refuted || target.is_decisive() {
            return Ok(None);
        }
        let (window, depth) = (Window::reaching(target).flipped(), node.depth - PROBCUT_REDUCTION);
        self.picker().start_noisy((target - evaluation) * 16 / tuning::<G>().capture_worth);
        while let Some(mv) = self.next_move() {
            self.play(mv)?;
            let mut score = -self.quiesce::<false>(window)?;
            if score >= target {
                score = -self.search::<false>(window, depth, !node.expects_cutoff)?;
            }
            self.path.pop();
            if score >= target {
                let evaluation = node.raw_evaluation;
                let entry = Entry { best: mv, score, bound: Bound::Lower, evaluation, depth: depth + 1, was_pv: false };
                self.task.table.store(self.path.table_key(), self.path.ply(), entry);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    /// Whether a move is worth searching, now that an earlier one has a score.
    #[inline]
    pub(super) fn prune_move(&self, node: &Node, candidate: &Candidate, alpha: Value, wins_exchange: bool) -> Pruning {
        // Two calls, so that each has its constants folded in.
        if self.task.limits.is_broad {
            self.prune_move_by(tuning::<G>().broadened(), node, candidate, alpha, wins_exchange)
        } else {
            self.prune_move_by(tuning::<G>(), node, candidate, alpha, wins_exchange)
        }
    }

    #[inline(always)]
    fn prune_move_by(
        &self,
        tuning: Tuning,
        node: &Node,
        candidate: &Candidate,
        alpha: Value,
        wins_exchange: bool,
    ) -> Pruning {
        let position = self.path.position();
        if self.hunts_mate && position.gives_check(candidate.mv) {
            return Pruning::Search;
        }
        let unless_it_loses = |material: i32| {
            // Where neither square is attacked there is hardly ever an exchange to work out.
            let is_safe = material >= 0 && self.path.threats(0).exposure(candidate.mv) == 0;
            if is_safe || exchange::at_least(position, candidate.mv, -material) {
                Pruning::Search
            } else {
                Pruning::Skip
            }
        };
        let allowed_sacrifice = tuning.noisy_exchange_margin * node.depth;
        if candidate.is_noisy {
            // Futility: this capture loses material, and the position is bad enough without that.
            let hope = tuning.noisy_futility_margin * node.depth;
            let futile = node.evaluation.is_some_and(|evaluation| evaluation + hope <= alpha);
            return if wins_exchange {
                Pruning::Search
            } else if futile && node.depth <= NOISY_FUTILITY_DEPTH && !position.gives_check(candidate.mv) {
                Pruning::Skip
            } else {
                unless_it_loses(allowed_sacrifice + candidate.history / 64)
            };
        }

        // Late move pruning: with good ordering, a quiet move this far down the list is hardly ever best.
        // The further the evaluation is below alpha, the shorter that list.
        let lead =
            node.evaluation.map_or(0, |evaluation| (evaluation - alpha + NEAR_ALPHA).clamp(-MOST_LEAD, MOST_LEAD));
        let usual = (tuning.late_move_base + node.depth * node.depth) / (2 - i32::from(node.improving));
        if candidate.number > usual + lead * node.depth / tuning.late_move_lead {
            return Pruning::SkipQuiets;
        }

        // History pruning: this move has failed again and again.
        let discredited =
            node.depth <= HISTORY_PRUNING_DEPTH && candidate.history < -tuning.history_pruning_margin * node.depth;

        // Futility: a quiet move will not make up this much in the depth that it would be searched to.
        let reduction = late_move_reduction::<G>(node.depth, candidate.number) / PLY;
        let depth = (node.depth - reduction + candidate.history / tuning.reduction_history).max(0);
        let hope = tuning.futility_base + tuning.futility_margin * depth + candidate.history / tuning.futility_history;
        let futile =
            depth <= tuning.futility_depth && node.evaluation.is_some_and(|evaluation| evaluation + hope <= alpha);

        let pruning = if discredited || futile {
            // The killer is tried out of order, so it says nothing about the quiet moves behind it.
            if candidate.mv == self.path.frame(0).killer { Pruning::Skip } else { Pruning::SkipQuiets }
        } else {
            unless_it_loses(tuning.quiet_exchange_margin * depth * depth)
        };
        // None of that holds for a check.
        if pruning != Pruning::Search && position.gives_check(candidate.mv) {
            unless_it_loses(allowed_sacrifice)
        } else {
            pruning
        }
    }
}
