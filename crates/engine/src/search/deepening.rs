//! Iterative deepening: search to depth 1, then 2, and so on. The shallow searches cost little, order the moves for
//! the deep ones, and leave an answer ready whenever time runs out.

use std::cmp::Reverse;

use riverrook_rules::{Bitboard, Move};

use super::node::Window;
use super::{Progress, Search, Stopped};
use crate::time::Confidence;
use crate::tuning::tuning;
use crate::{Analysis, Bound, EngineGame, Line, MAX_DEPTH, Proven, Value, Wdl};

/// Scores swing too much before this depth for a narrow window to pay.
const ASPIRATION_DEPTH: i32 = 4;

impl<G: EngineGame> Search<'_, G> {
    pub(super) fn deepen(&mut self, mut progress: Option<Progress>) -> Analysis {
        let limits = self.task.limits;
        let mut analysis = Analysis { lines: vec![self.line_without_search()], ..Analysis::default() };
        let (mut stable_iterations, mut mates) = (0, self.mates());
        let last_depth =
            if self.root.move_count() == 0 { 0 } else { limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) };

        for depth in 1..=last_depth {
            (self.iteration, self.selective_depth) = (depth as i32, 0);
            let (previous_best, previous_value) = (analysis.best(), analysis.lines[0].value);
            self.hunts_mate = self.looks_decided(previous_value);
            let searched =
                self.iterate(&mut analysis.lines).and_then(|()| self.search_mates(&mut mates, analysis.lines[0].value));
            if let Some(mate) =
                mates.shortest(self.iteration).filter(|it| it.value.0.abs() > analysis.lines[0].value.0.abs())
            {
                analysis.lines[0] = self.line(mate.value, Bound::Exact, mate.line.clone());
            }
            if searched.is_err() {
                break;
            }
            self.report_nodes();
            analysis.depth = depth;
            analysis.selective_depth = self.selective_depth as u32;
            let Some(progress) = &mut progress else { continue };
            self.task.count_into(&mut analysis);
            progress(&analysis);

            stable_iterations = if analysis.best() == previous_best { stable_iterations + 1 } else { 0 };
            if self.has_enough(&analysis, stable_iterations, previous_value) {
                break;
            }
        }
        analysis.lines.iter_mut().for_each(|line| line.value = self.shown(line.value, &line.pv));
        analysis
    }

    /// The answer if there is nothing to search, or until the first iteration has one.
    fn line_without_search(&mut self) -> Line {
        let value = self.path.score_if_stuck().unwrap_or_else(|| self.evaluate());
        self.line(value, Bound::Exact, self.root.admitted().take(1).collect())
    }

    fn line(&self, value: Value, bound: Bound, pv: Vec<Move>) -> Line {
        let scale = self.task.network.scale();
        let shown = self.shown(value, &pv);
        let wdl = match self.proven(&pv) {
            Some(Proven::Draw) => Wdl { win: 0, draw: 1000, loss: 0 },
            _ => scale.odds.wdl(shown, self.task.history.position().occupied().count()),
        };
        Line { score: scale.score(shown), value, bound, wdl, pv }
    }

    fn proven(&self, pv: &[Move]) -> Option<Proven> {
        Some(self.task.knowledge.of_root_move(*pv.first()?)?.result)
    }

    /// In a solved position the search's own score only chooses among equal moves, and the true result is given out.
    fn shown(&self, value: Value, pv: &[Move]) -> Value {
        self.proven(pv).filter(|_| !value.is_mate()).map_or(value, |result| result.at(0))
    }

    /// One iteration. Each line is a search of the root without the first moves of the lines before it.
    fn iterate(&mut self, lines: &mut Vec<Line>) -> Result<(), Stopped> {
        let wanted = self.task.limits.lines.clamp(1, self.root.move_count());
        if wanted == 1 {
            // Even an unfinished search improves on the last iteration's line once a move has beaten alpha.
            return self.aspire(&mut lines[0]);
        }
        let mut found = Vec::with_capacity(wanted);
        for _ in 0..wanted {
            let untaken = lines.iter().find(|line| self.root.admits(line.pv[0]));
            let mut line = untaken.unwrap_or(&lines[0]).clone();
            self.aspire(&mut line)?;
            self.root.take(line.pv[0]);
            found.push(line);
        }
        self.root.give_all_back();
        found.sort_by_key(|line| (self.task.knowledge.rank(line.pv[0]), Reverse(line.value)));
        *lines = found;
        Ok(())
    }

    /// Aspiration windows: expects a score near the one that `line` had, which allows more cutoffs, and widens the
    /// window for as long as the score falls outside it.
    fn aspire(&mut self, line: &mut Line) -> Result<(), Stopped> {
        let guess = line.value;
        let narrow = self.iteration >= ASPIRATION_DEPTH && !guess.is_decisive();
        let mut margin =
            if narrow { tuning::<G>().aspiration_window + guess.0.abs() / 32 } else { 2 * Value::INFINITE.0 };
        let mut window = Window { alpha: guess - margin, beta: guess + margin };
        let mut depth = self.iteration;
        loop {
            window = Window { alpha: window.alpha.max(-Value::INFINITE), beta: window.beta.min(Value::INFINITE) };
            (self.root.first_move, self.root.leader_score) = ((self.iteration > 1).then_some(line.pv[0]), None);
            let result = self.search::<true>(window, depth, false);
            if let Some(value) = self.root.leader_score {
                *line =
                    self.line(value, Bound::of(value, window.alpha, window.beta), self.path.root_variation().into());
            }
            let score = result?;
            match Bound::of(score, window.alpha, window.beta) {
                Bound::Upper => {
                    window = Window { alpha: score - margin, beta: window.beta.tempered(window.alpha, 2) };
                    depth = self.iteration;
                }
                Bound::Lower => {
                    // The move is good; how good can be settled more cheaply.
                    window.beta = score + margin;
                    depth = if score.is_decisive() { self.iteration } else { self.iteration - 1 };
                }
                _ => return Ok(()),
            }
            margin += margin / 2;
        }
    }

    /// Whether a limit that waits for the end of an iteration has been reached.
    fn has_enough(&self, analysis: &Analysis, stable_iterations: usize, previous_value: Value) -> bool {
        let (limits, line) = (self.task.limits, &analysis.lines[0]);
        let confidence = Confidence {
            stable_iterations,
            best_move_effort: self.root.nodes_under(line.pv[0]) as f64 / self.nodes.max(1) as f64,
            score_drop: previous_value - line.value,
            only_move: self.root.admitted().count() == 1,
            pieces: self.task.history.position().occupied().count(),
        };
        if self.task.budget.is_spent(analysis.elapsed, &confidence) {
            self.task.spend_time();
        }
        let mate_in = line.value.moves_to_mate().and_then(|moves| u32::try_from(moves).ok());
        mate_in.zip(limits.mate).is_some_and(|(found, wanted)| found <= wanted)
            || limits.soft_nodes.is_some_and(|nodes| analysis.nodes >= nodes)
            || self.task.must_stop()
    }
}
