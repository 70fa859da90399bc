//! One node of the tree: principal variation search.
//!
//! `alpha` is the score that the side to move is already sure of elsewhere, and `beta` the most that its opponent will
//! allow. Only the first move of a principal-variation (PV) node gets that whole window. For every other move a window
//! of width one asks the cheaper question "is it better than alpha?", and the answer is nearly always no.

use arrayvec::ArrayVec;
use riverrook_knowledge::MAX_PLY;
use riverrook_rules::Move;

use super::depth::Singularity;
use super::history::Histories;
use super::pruning::Pruning;
use super::{Search, Stopped};
use crate::table::Entry;
use crate::tuning::tuning;
use crate::{Bound, EngineGame, Value};

/// The scores that matter at a node: those between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    /// The window that asks only whether the score reaches `beta`.
    pub fn reaching(beta: Value) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same window as the opponent sees it.
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What is known about a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub window: Window,
    pub depth: i32,
    pub expects_cutoff: bool,
    /// The hash table's entry.
    pub stored: Option<Entry>,
    /// The move to try first: legal, or null.
    pub hash_move: Move,
    pub hash_move_is_noisy: bool,
    /// A move to leave out, when asking how good the others are; otherwise null.
    pub excluded: Move,
    pub was_pv: bool,
    /// The network's output, for the hash table.
    pub raw_evaluation: Value,
    /// The corrected evaluation; `None` in check.
    pub evaluation: Option<Value>,
    /// Whether the evaluation has held up since this side's last turn, which makes a cutoff likelier.
    pub improving: bool,
}

impl Node {
    /// How far the evaluation was corrected. Where it has been wrong before, less should rest on it.
    #[inline]
    pub fn doubt(&self) -> i32 {
        self.evaluation.map_or(0, |evaluation| (evaluation - self.raw_evaluation).abs())
    }
}

/// A move that is about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// 1 for the node's first move.
    pub number: i32,
    /// Whether an earlier move has beaten alpha.
    pub follows_best: bool,
    pub is_noisy: bool,
    pub history: i32,
}

/// The best move so far and its score. The move is null until one beats alpha.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub mv: Move,
    pub score: Value,
}

/// A node that gets beyond so many moves is unlikely to be cut off.
const EARLY_MOVES: i32 = 7;

/// The moves that were searched and were not best. Any beyond the capacity go unpunished.
type Failures = ArrayVec<Move, 32>;

impl<G: EngineGame> Search<'_, G> {
    /// The score of the path's present position. A score outside the window is only a bound on the true one.
    pub(super) fn search<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        expects_cutoff: bool,
    ) -> Result<Value, Stopped> {
        // 1. At the horizon, play out the captures.
        if depth <= 0 {
            return self.quiesce::<PV>(window);
        }

        // 2. The game may be over by repetition, the move limit or lack of material, or be a known draw.
        if let Some(score) = self.enter::<PV>() {
            return Ok(score);
        }

        // 3. Mate distance: nothing here beats a mate that was found nearer the root.
        let ply = self.path.ply();
        let window =
            Window { alpha: window.alpha.max(-Value::mate_at(ply)), beta: window.beta.min(Value::mate_at(ply + 1)) };
        if window.alpha >= window.beta {
            return Ok(window.alpha);
        }

        // 4. The hash table may already hold the answer. Near the move limit, it was found with other counters.
        let position = self.path.position();
        let stored = self.task.table.probe(self.path.table_key(), ply);
        if let Some(entry) = stored.filter(|entry| !PV && Self::answers(entry, window.beta, depth))
            && position.quiet_plies() < G::MOVE_LIMIT - 10
        {
            return Ok(entry.score.tempered(window.beta, 4));
        }

        // 5. A tablebase may know the result. A win is only a floor, since searching on could find the mate.
        let (floor, ceiling) = match self.look_up() {
            None => (-Value::INFINITE, Value::INFINITE),
            Some(score) if score.is_win() && score < window.beta => (score, Value::INFINITE),
            Some(score) if score.is_loss() && score > window.alpha => (-Value::INFINITE, score),
            Some(score) => return Ok(score),
        };

        // 6. Evaluate the position as it stands.
        let mut node = self.survey::<PV>(window, depth.min(MAX_PLY as i32), expects_cutoff, stored);
        node.depth += self.hindsight(&node) + self.single_reply(&node);

        // 7. Prune the whole node if it looks far outside the window.
        if !PV && let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }

        // 8. Internal iterative reduction: with no move to try first, a shallower search finds one for next time.
        if (PV || expects_cutoff) && node.depth >= 3 && node.hash_move.is_null() && ply > 0 {
            node.depth -= 1;
        }

        // 9. Search the moves.
        let mut best = self.search_moves::<PV>(&node)?;
        best.score = best.score.max(floor).min(ceiling);

        // 10. Remember the result.
        self.remember(&node, best);
        Ok(best.score)
    }

    /// Whether a stored search settles a node. One a ply too shallow does, if it cleared beta with room to spare.
    #[inline]
    fn answers(entry: &Entry, beta: Value, depth: i32) -> bool {
        let margin = tuning::<G>().shallow_entry_margin * (depth + 3);
        let is_clear = entry.depth == depth - 1 && entry.depth > 0 && entry.score >= beta + margin;
        (entry.depth >= depth || is_clear && !beta.is_decisive()) && entry.settles(beta)
    }

    /// Starts a node, and returns its score if it needs no search.
    #[inline]
    pub(super) fn enter<const PV: bool>(&mut self) -> Option<Value> {
        let ply = self.path.ply();
        if PV {
            self.path.clear_variation();
            self.selective_depth = self.selective_depth.max(ply);
        }
        match ply {
            0 => None,
            MAX_PLY => self.final_score().or_else(|| Some(self.evaluate())),
            _ => self.final_score(),
        }
    }

    /// The network's output, taken from the hash table if it is there, and the corrected evaluation.
    #[inline]
    pub(super) fn evaluations(&mut self, stored: Option<Entry>) -> (Value, Option<Value>) {
        if self.path.position().in_check() {
            return (Value::DRAW, None);
        }
        let raw = stored.map_or_else(|| self.evaluate(), |entry| entry.evaluation);
        (raw, Some(self.corrected(raw)))
    }

    #[inline]
    fn survey<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        expects_cutoff: bool,
        stored: Option<Entry>,
    ) -> Node {
        let (raw_evaluation, evaluation) = self.evaluations(stored);
        let was_pv = PV || stored.is_some_and(|entry| entry.was_pv);
        if stored.is_none() && evaluation.is_some() {
            self.remember_evaluation(raw_evaluation, was_pv);
        }
        self.path.frame_mut(0).evaluation = evaluation;
        self.path.frame_mut(1).killer = Move::NULL;
        self.path.frame_mut(2).cutoffs = 0;
        self.histories.judge_last_move(self.path, evaluation);

        let earlier = self.path.frame(-2).evaluation.or(self.path.frame(-4).evaluation);
        let improving = evaluation.map(|evaluation| evaluation + tuning::<G>().improving_slack) > earlier;
        let suggested = if PV && self.path.ply() == 0 { self.root.first_move } else { stored.map(|entry| entry.best) };
        let hash_move =
            suggested.filter(|&mv| !mv.is_null() && self.path.position().is_legal(mv)).unwrap_or(Move::NULL);
        let hash_move_is_noisy = !hash_move.is_null() && self.path.position().is_noisy(hash_move);
        Node {
            window,
            depth,
            expects_cutoff,
            stored,
            hash_move,
            hash_move_is_noisy,
            excluded: Move::NULL,
            was_pv,
            raw_evaluation,
            evaluation,
            improving,
        }
    }

    pub(super) fn search_moves<const PV: bool>(&mut self, node: &Node) -> Result<Best, Stopped> {
        let is_root = PV && self.path.ply() == 0;
        let mut window = node.window;
        let mut best = Best { mv: Move::NULL, score: -Value::INFINITE };
        let killer = self.path.frame(0).killer;
        self.start_picking(node.hash_move, killer);
        let mut failures = Failures::new();
        let mut number = 0;

        while let Some(mv) = self.next_move() {
            if mv == node.excluded || is_root && !self.root.admits(mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(mv, number, best);

            // Skip moves that look hopeless, once some move is known not to lose.
            if !is_root && !best.score.is_loss() {
                let wins_exchange = self.picker().is_at_winning_noisy();
                match self.prune_move(node, &candidate, window.alpha, wins_exchange) {
                    Pruning::Search => {}
                    Pruning::Skip => continue,
                    Pruning::SkipQuiets => {
                        self.picker().skip_quiets();
                        continue;
                    }
                }
            }

            // A move that is much better than all the others is searched deeper.
            let extension = match self.singularity::<PV>(node, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(score) => return Ok(Best { mv: Move::NULL, score }),
            };

            let nodes_before = self.nodes;
            self.play(mv)?;
            self.path.frame_mut(0).arrived_late = number > EARLY_MOVES;
            let score = self.search_child::<PV>(node, &candidate, window, node.depth - 1 + extension, best.score)?;
            self.path.pop();
            if is_root {
                self.root.record(mv, self.nodes - nodes_before, (score > window.alpha).then_some(score));
            }

            best.score = best.score.max(score);
            if score <= window.alpha {
                let _ = failures.try_push(mv);
                continue;
            }
            best.mv = mv;
            if PV {
                self.path.extend_variation(mv);
            }
            if score >= window.beta {
                self.reward_cutoff(node, &candidate, &failures);
                if !PV {
                    best.score = score.tempered(window.beta, node.depth + 1);
                }
                break;
            }
            window.alpha = score;
        }

        if number == 0 {
            best.score = if node.excluded.is_null() { self.path.score_without_moves() } else { window.alpha };
        } else if best.mv.is_null() && node.expects_cutoff && node.excluded.is_null() {
            // The opponent's move held where it was expected to be refuted.
            self.histories.update_last_move(self.path, Histories::<G>::bonus(node.depth), true);
        }
        Ok(best)
    }

    #[inline]
    fn candidate(&self, mv: Move, number: i32, best: Best) -> Candidate {
        let position = self.path.position();
        let is_noisy = position.is_noisy(mv);
        let history =
            if is_noisy { self.histories.noisy(position, mv) } else { self.histories.quiet_scorer(self.path)(mv) };
        Candidate { mv, number, follows_best: !best.mv.is_null(), is_noisy, history }
    }

    /// Scores the move that was just played, as cheaply as its result allows: reduced, then at full depth, then with
    /// the full window.
    #[inline]
    fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        window: Window,
        mut depth: i32,
        best_score: Value,
    ) -> Result<Value, Stopped> {
        let beats_alpha = Window::reaching(window.alpha + 1).flipped();
        if candidate.number == 1 {
            return Ok(-self.search::<PV>(window.flipped(), depth, !PV && !node.expects_cutoff)?);
        }
        let mut score;
        if node.depth >= 2 {
            let reduced = (depth - self.reduction::<PV>(node, candidate)).min(depth + 1).max(1);
            self.path.frame_mut(0).reduction = depth - reduced;
            score = -self.search::<false>(beats_alpha, reduced, true)?;
            self.path.frame_mut(0).reduction = 0;
            if score > window.alpha && reduced < depth {
                depth += Self::surprise(score, best_score, depth);
                if reduced < depth {
                    score = -self.search::<false>(beats_alpha, depth, !node.expects_cutoff)?;
                }
                if score > window.alpha && !candidate.is_noisy {
                    self.histories.reward_surprise(self.path, depth);
                }
            }
        } else {
            score = -self.search::<false>(beats_alpha, depth, !node.expects_cutoff)?;
        }
        if PV && score > window.alpha {
            score = -self.search::<true>(window.flipped(), depth, false)?;
        }
        Ok(score)
    }

    /// The move that refuted this node is tried earlier from now on, and those tried before it later.
    #[inline]
    fn reward_cutoff(&mut self, node: &Node, refutation: &Candidate, failures: &[Move]) {
        let frame = self.path.frame_mut(0);
        frame.cutoffs += 1;
        if !refutation.is_noisy {
            frame.killer = refutation.mv;
        }
        let depth = node.depth + i32::from(node.evaluation.is_some_and(|evaluation| evaluation <= node.window.alpha));
        self.histories.update(self.path, refutation.mv, Histories::<G>::bonus(depth));
        for (place, &mv) in (0..).zip(failures) {
            // Captures come first anyway, so one that cuts off says nothing against a quiet move.
            if !refutation.is_noisy || self.path.position().is_noisy(mv) {
                self.histories.update(self.path, mv, Histories::<G>::malus(depth, place));
            }
        }
    }

    #[inline]
    fn remember(&mut self, node: &Node, best: Best) {
        if self.path.ply() == 0 && self.root.is_restricted() {
            return;
        }
        let position = self.path.position();
        let bound = Bound::of(best.score, node.window.alpha, node.window.beta);
        let entry = Entry {
            best: best.mv,
            score: best.score,
            bound,
            evaluation: node.raw_evaluation,
            depth: node.depth,
            was_pv: node.was_pv,
        };
        self.store(entry);

        // The evaluation is not to blame for missing a capture, nor shown wrong by a bound on its own side.
        let quiet = best.mv.is_null() || !position.is_noisy(best.mv);
        if let Some(evaluation) = node.evaluation.filter(|&evaluation| quiet && entry.settles(evaluation)) {
            self.corrections.update(self.path, best.score - evaluation, node.depth);
        }
    }

    /// Leaves out a mate that rests on a forbidden repetition, since by another path it may be none.
    #[inline]
    pub(super) fn store(&self, mut entry: Entry) {
        if entry.score.is_decisive() && self.path.frame(0).is_in_cycle {
            entry.bound = Bound::None;
        }
        self.task.table.store(self.path.table_key(), self.path.ply(), entry);
    }

    /// Saves the network's output for a node that may be pruned before it has a score.
    #[inline]
    pub(super) fn remember_evaluation(&self, evaluation: Value, was_pv: bool) {
        let entry = Entry { best: Move::NULL, score: Value::DRAW, bound: Bound::None, evaluation, depth: 0, was_pv };
        self.task.table.store(self.path.table_key(), self.path.ply(), entry);
    }
}

/// The best guess at a position's score: a stored search result where that is known to be nearer than the evaluation.
#[inline]
pub(super) fn estimate(evaluation: Value, stored: Option<Entry>) -> Value {
    stored
        .filter(|entry| !entry.score.is_decisive() && entry.settles(evaluation))
        .map_or(evaluation, |entry| entry.score)
}
