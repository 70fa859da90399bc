//! Extensions and reductions: spending depth where the game is likely to go.

use riverrook_rules::Move;

use super::node::{Candidate, Node, Window};
use super::{Search, Stopped};
use crate::table::Entry;
use crate::tuning::tuning;
use crate::{Bound, EngineGame, Value};

/// Reductions are added up in fractions of a ply.
pub(super) const PLY: i32 = 1024;
/// The distance between the evaluation and alpha counts toward a reduction up to this.
const MOST_SHORTFALL: i32 = 200;
const SINGLE_REPLY_DEPTH: i32 = 4;

/// 32 × ln(n), from ln(n) = ln(n - 1) + 2 / (2n - 1), nearly, since `const` code has no logarithm.
static LOGARITHMS: [i32; 64] = {
    let (mut table, mut logarithm, mut n) = ([0; 64], 0.026, 2);
    while n < table.len() {
        logarithm += 2.0 / (2 * n - 1) as f64;
        table[n] = (32.0 * logarithm).round() as i32;
        n += 1;
    }
    table
};

/// Late move reductions: the later a move comes and the more depth there is to save, the less it gets.
#[inline]
pub(super) fn late_move_reduction<G: EngineGame>(depth: i32, number: i32) -> i32 {
    let logarithm = |n: i32| LOGARITHMS[(n as usize).min(LOGARITHMS.len() - 1)];
    tuning::<G>().reduction_base + logarithm(depth) * logarithm(number) * tuning::<G>().reduction_slope / PLY
}

pub(super) enum Singularity {
    /// Change the move's depth by this many plies.
    Extend(i32),
    /// Another move reaches beta too, so the node is taken as refuted with this score.
    MultiCut(Value),
}

impl<G: EngineGame> Search<'_, G> {
    /// The plies to take off the move that was just played.
    #[inline]
    pub(super) fn reduction<const PV: bool>(&self, node: &Node, candidate: &Candidate) -> i32 {
        let tuning = tuning::<G>();
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let gives_check = self.path.position().in_check();
        let shortfall = node.evaluation.map_or(0, |evaluation| node.window.alpha - evaluation);
        let more = when(!PV, tuning.reduction_off_pv)
            + when(node.expects_cutoff, tuning.reduction_expected_cutoff)
            + when(!node.improving, tuning.reduction_not_improving)
            + when(node.hash_move_is_noisy, tuning.reduction_noisy_hash_move)
            + when(candidate.follows_best, tuning.reduction_after_best)
            + when(self.path.frame(0).cutoffs > 2, tuning.reduction_busy_children)
            + shortfall.clamp(-MOST_SHORTFALL, MOST_SHORTFALL) * tuning.reduction_shortfall / 16;
        let less = when(node.was_pv, tuning.reduction_was_pv)
            + node.doubt() * tuning.reduction_doubt / 16
            + when(candidate.is_noisy, tuning.reduction_noisy)
            + when(gives_check, tuning.reduction_check)
            + when(candidate.mv == self.path.frame(-1).killer, tuning.reduction_killer)
            + when(self.path.frame(-1).arrived_late, tuning.reduction_after_late_move)
            + candidate.history * PLY / tuning.reduction_history;
        let hunt = when(self.hunts_mate, if gives_check { -PLY } else { when(node.evaluation.is_some(), PLY) });
        (late_move_reduction::<G>(node.depth, candidate.number) + more - less + hunt - PLY / 2) / PLY
    }

    /// A reduced move beat alpha. Its second search is a ply deeper if it did so by far, and shallower if barely.
    #[inline]
    pub(super) fn surprise(score: Value, best_score: Value, depth: i32) -> i32 {
        let lead = score - best_score;
        i32::from(lead > tuning::<G>().deeper_research_margin + 2 * depth) - i32::from(lead < depth)
    }

    /// The parent reduced its move without knowing the evaluation that it leads to. Now that is known, a ply is given
    /// back if the move improved the parent's evaluation, and another taken if it threw much away.
    #[inline]
    pub(super) fn hindsight(&self, node: &Node) -> i32 {
        let Some(gain) = self.path.last_move_gain(node.evaluation).filter(|_| !self.hunts_mate) else { return 0 };
        let reduction = self.path.frame(0).reduction;
        let threw_away = !node.was_pv && node.depth >= 2 && gain < -tuning::<G>().hindsight_margin;
        i32::from(reduction >= 2 && gain > 0) - i32::from(reduction >= 1 && threw_away)
    }

    /// A check with only one answer costs no depth near the horizon, where it would otherwise hide an attack's end,
    /// nor anywhere in a hunt for mate.
    #[inline]
    pub(super) fn single_reply(&self, node: &Node) -> i32 {
        let is_near = node.depth <= SINGLE_REPLY_DEPTH || self.hunts_mate;
        (node.evaluation.is_none() && is_near && self.may_extend() && self.path.position().count_moves() == 1).into()
    }

    /// The limit on the ply keeps extensions from feeding on each other without end.
    #[inline]
    fn may_extend(&self) -> bool {
        (1..2 * self.iteration).contains(&(self.path.ply() as i32))
    }

    /// Singular extensions: asks whether the hash move is the only good one, by searching the others at half depth
    /// against a target just below its stored score.
    #[inline]
    pub(super) fn singularity<const PV: bool>(&mut self, node: &Node, mv: Move) -> Result<Singularity, Stopped> {
        let (tuning, applies) = (tuning::<G>(), mv == node.hash_move && self.may_extend() && !self.hunts_mate);
        let trusted =
            |entry: &Entry| entry.depth >= node.depth - 3 && entry.bound.is_floor() && !entry.score.is_decisive();
        let Some(entry) = node.stored.filter(|entry| applies && trusted(entry)) else {
            return Ok(Singularity::Extend(0));
        };
        if node.depth < tuning.singular_depth {
            // Too shallow to ask. A move that cuts off from so poor a position probably has no equal.
            let poor = |evaluation| evaluation + tuning.shallow_singular_margin <= node.window.alpha;
            let rescues = node.expects_cutoff && entry.bound == Bound::Lower && node.evaluation.is_some_and(poor);
            return Ok(Singularity::Extend(rescues.into()));
        }

        let target = entry.score - node.depth * tuning.singular_margin / 16;
        let others = Node { window: Window::reaching(target), depth: (node.depth - 1) / 2, excluded: mv, ..*node };
        let score = self.search_moves::<false>(&others)?.score;
        // That search used this ply's picker, which had got no further than the hash move.
        let killer = self.path.frame(0).killer;
        self.start_picking(mv, killer);
        self.next_move();
        Ok(if score < target {
            let leads_by = |margin| !PV && score < target - margin;
            let is_far_ahead = !node.hash_move_is_noisy && leads_by(tuning.triple_extension_margin);
            Singularity::Extend(1 + i32::from(leads_by(tuning.double_extension_margin)) + i32::from(is_far_ahead))
        } else if !PV && score >= node.window.beta && !score.is_decisive() {
            Singularity::MultiCut(score)
        } else if entry.score >= node.window.beta || node.expects_cutoff {
            // The move has equals, so less rests on it.
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        })
    }
}
