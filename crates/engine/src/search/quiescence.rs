//! Quiescence search. An evaluation in the middle of an exchange is worthless, so at the horizon the captures are
//! played out first. A side that is not in check may "stand pat" and take the evaluation instead.

use riverrook_rules::Move;

use super::node::{Best, Window, estimate};
use super::{Search, Stopped};
use crate::table::Entry;
use crate::tuning::tuning;
use crate::{Bound, EngineGame, Value, exchange};

/// Beyond this many, only recaptures are tried.
const MOST_CAPTURES: usize = 2;
/// This far past the horizon, only one move is tried. A board full of queens would otherwise have no end of exchanges.
const BRANCHING_PLIES: u32 = 6;

impl<G: EngineGame> Search<'_, G> {
    #[inline]
    pub(super) fn quiesce<const PV: bool>(&mut self, window: Window) -> Result<Value, Stopped> {
        self.quiesce_at::<PV>(window, 0)
    }

    /// `plies` have been played since the horizon.
    fn quiesce_at<const PV: bool>(&mut self, window: Window, plies: u32) -> Result<Value, Stopped> {
        if let Some(score) = self.enter::<PV>() {
            return Ok(score);
        }
        let stored = self.task.table.probe(self.path.table_key(), self.path.ply());
        if let Some(entry) = stored.filter(|entry| !PV && entry.settles(window.beta)) {
            return Ok(entry.score);
        }

        let was_pv = stored.is_some_and(|entry| entry.was_pv);
        let (raw_evaluation, evaluation) = self.evaluations(stored);
        if G::EVALUATION_TEACHES_WIDELY && plies == 0 {
            self.histories.judge_last_move(self.path, evaluation);
        }
        let stand_pat = evaluation.map(|evaluation| estimate(evaluation, stored));
        if let Some(score) = stand_pat.filter(|&score| score >= window.beta) {
            if stored.is_none() {
                self.remember_evaluation(raw_evaluation, was_pv);
            }
            return Ok(score.tempered(window.beta, 2));
        }

        let mut best = self.search_captures::<PV>(window, stand_pat, plies)?;
        best.score = best.score.tempered(window.beta, 2);
        let bound = if best.score >= window.beta { Bound::Lower } else { Bound::Upper };
        let entry = Entry { best: best.mv, score: best.score, bound, evaluation: raw_evaluation, depth: 0, was_pv };
        self.store(entry);
        Ok(best.score)
    }

    /// Tries the promising captures, or in check, when there is no `stand_pat`, the evasions. A hunt for mate tries the
    /// checks at the horizon too.
    #[inline]
    fn search_captures<const PV: bool>(
        &mut self,
        window: Window,
        stand_pat: Option<Value>,
        plies: u32,
    ) -> Result<Best, Stopped> {
        let mut best = Best { mv: Move::NULL, score: stand_pat.unwrap_or(-Value::mate_at(self.path.ply())) };
        let mut alpha = window.alpha.max(best.score);
        let tries_checks = self.hunts_mate && plies == 0 && stand_pat.is_some();
        match stand_pat {
            Some(_) if !tries_checks => self.picker().start_noisy(-tuning::<G>().quiescence_exchange_margin),
            _ => self.start_picking(Move::NULL, Move::NULL),
        }
        let mut tried = 0;

        while let Some(mv) = self.next_move() {
            if tries_checks && !self.picker().is_at_winning_noisy() && !self.path.position().gives_check(mv) {
                continue;
            }
            let position = self.path.position();
            if let Some(stand_pat) = stand_pat.filter(|_| mv.to() != self.path.last_move().to()) {
                // Even the whole victim and a margin would not reach alpha.
                let gain = exchange::gain(position, mv) * tuning::<G>().capture_worth / 16;
                let hope = Value::evaluation(stand_pat.0 + gain + tuning::<G>().quiescence_futility_margin);
                if (hope <= alpha || tried >= MOST_CAPTURES) && !position.gives_check(mv) {
                    best.score = best.score.max(hope.min(alpha));
                    continue;
                }
            }
            tried += 1;

            self.play(mv)?;
            let score = -self.quiesce_at::<PV>(Window { alpha, ..window }.flipped(), plies + 1)?;
            self.path.pop();

            if !score.is_loss() && !tries_checks {
                // One escape from mate is enough; quiet evasions could go on checking each other for ever.
                self.picker().skip_quiets();
            }
            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.mv) = (score, mv);
                if PV {
                    self.path.extend_variation(mv);
                }
                if score >= window.beta {
                    break;
                }
            }
            if plies >= BRANCHING_PLIES && !best.score.is_loss() {
                break;
            }
        }
        Ok(best)
    }
}
