//! What the engine has found in each position of a game, and what that says of the moves between them.
//!
//! Every position gets a glance. Where the score moves between two of them, both get a close look, and then the later
//! one, which has seen a ply further down the line that was played, corrects the earlier.

use riverrook_engine::{EngineGame, Score};
use riverrook_rules::{Game, History, Move};

use crate::analyst::{Analyst, Finding, Look, recent_history};
use crate::formulas::{Judgement, RULING_CP, START_SCORE, win_percent};
use crate::lesson::tempting_capture;
use crate::scale::untempered;

/// A change of this many points of Win% earns a close look.
const SUSPECT_SWING: f64 = 4.5;
/// So does a change of this much where the game is decided, since a mate may lie behind it.
const SUSPECT_CP: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Searched {
    pub best: Finding,
    pub is_close: bool,
    /// The best of the other moves.
    pub second: Option<Finding>,
    /// What comes of taking a piece that the last move has left to be taken.
    pub capture: Option<Finding>,
}

/// Covers a run of a game's positions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// The ply of the first of them.
    pub(super) first: usize,
    pub(super) searched: Vec<Searched>,
    /// A review of the first format looked for no pieces that were thrown away, and is complete without that.
    pub(super) skips_giveaways: bool,
    /// The engine that made all these searches, if it was not the coach's own.
    pub engine: Option<String>,
}

/// A move, between what is known of the positions on its two sides.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub mv: Move,
    pub before: Finding,
    pub after: Finding,
    /// What comes of taking a piece that the move has left to be taken.
    pub capture: Option<Finding>,
    /// Whether large scores have been tempered, as those of the coach's own engine are.
    pub is_tempered: bool,
}

impl Step {
    /// One of its scores on a scale where a piece is worth about the same however large the lead.
    pub fn untempered(&self, cp: i32) -> f64 {
        if self.is_tempered { untempered(cp) } else { cp.into() }
    }

    /// The points of Win% that the move cost its player.
    pub fn loss(&self) -> f64 {
        win_percent(self.before.score) - win_percent(self.after.score_for_mover())
    }

    pub fn judgement(&self) -> Option<Judgement> {
        let had_better = !self.mv.is_null() && self.before.best() != Some(self.mv);
        Judgement::of(self.before.score, self.after.score_for_mover()).filter(|_| had_better)
    }

    fn is_suspect(&self) -> bool {
        let has_swung = match (self.before.score, self.after.score_for_mover()) {
            (Score::Cp(before), Score::Cp(after)) => {
                before.abs_diff(after) >= SUSPECT_CP || self.loss().abs() >= SUSPECT_SWING
            }
            (Score::Mate(before), Score::Mate(after)) => before.signum() != after.signum(),
            _ => true,
        };
        has_swung && !self.mv.is_null()
    }
}

impl Survey {
    /// Looks closely at one legal move, or else at the engine's choice, unless the analyst is stopped.
    pub fn of_move<G: EngineGame>(analyst: &mut Analyst<G>, history: &History<G>, mv: Option<Move>) -> Option<Step> {
        let (mut game, first) = (history.clone(), history.moves().len());
        let found = analyst.look(recent_history(history, first), Look::Close)?;
        game.push(mv.or(found.best())?).expect("the move is legal");
        let mut survey = Self { first, ..Self::default() };
        survey.note(first, Look::Close, found);
        let mut questions = vec![(first + 1, Look::Close)];
        while !questions.is_empty() {
            for (ply, look) in questions {
                survey.note(ply, look, analyst.look(recent_history(&game, ply), look)?);
            }
            questions = survey.doubts(&game);
        }
        survey.steps(&game).pop()
    }

    /// Begins anew, unless the searches so far are those of this `engine`.
    pub fn keep_only(&mut self, engine: Option<&str>) {
        if self.engine.as_deref() != engine {
            *self = Self { engine: engine.map(String::from), ..Self::default() };
        }
    }

    /// The first ply that has had no glance.
    pub fn end(&self) -> usize {
        self.first + self.searched.len()
    }

    fn at(&self, ply: usize) -> &Searched {
        &self.searched[ply - self.first]
    }

    pub fn next_glances(&self, most: usize, positions: usize) -> Vec<(usize, Look)> {
        (self.end()..positions).take(most).map(|ply| (ply, Look::Glance)).collect()
    }

    pub fn note(&mut self, ply: usize, look: Look, found: Finding) {
        let index = ply - self.first;
        let searched = |best| Searched { best, is_close: look == Look::Close, second: None, capture: None };
        match look {
            // The glance before this one was stopped.
            _ if ply > self.end() => {}
            _ if ply == self.end() => self.searched.push(searched(found)),
            Look::Without(_) => self.searched[index].second = Some(found),
            Look::Only(_) => self.searched[index].capture = Some(found),
            _ => self.searched[index] = searched(found),
        }
    }

    /// The searches that the moves so far still need.
    pub fn doubts<G: EngineGame>(&self, game: &History<G>) -> Vec<(usize, Look)> {
        let steps = self.all_steps(game);
        let doubts = (self.first..).zip(&steps).flat_map(|(ply, step)| self.doubts_about(game, ply, step));
        let mut doubts = Vec::from_iter(doubts);
        doubts.dedup();
        doubts
    }

    /// The moves up to the first that is still in doubt.
    pub fn steps<G: EngineGame>(&self, game: &History<G>) -> Vec<Step> {
        let steps = (self.first..).zip(self.all_steps(game));
        steps.take_while(|(ply, step)| self.doubts_about(game, *ply, step).is_empty()).map(|it| it.1).collect()
    }

    fn doubts_about<G: EngineGame>(&self, game: &History<G>, ply: usize, step: &Step) -> Vec<(usize, Look)> {
        let (position, Searched { best, second, .. }) = (&game.positions()[ply], self.at(ply));
        if step.is_suspect() {
            let glanced = Vec::from_iter([ply, ply + 1].into_iter().filter(|&ply| !self.at(ply).is_close));
            if !glanced.is_empty() {
                return glanced.into_iter().map(|ply| (ply, Look::Close)).collect();
            }
            // The engine's own choice has turned out badly.
            if best.best() == Some(step.mv) && second.is_none() && position.count_moves() > 1 {
                return vec![(ply, Look::Without(step.mv))];
            }
        }
        let goes_on = !step.after.line.is_empty();
        if self.skips_giveaways || step.capture.is_some() || !goes_on {
            return Vec::new();
        }
        Vec::from_iter(tempting_capture(position, step).map(|capture| (ply + 1, Look::Only(capture))))
    }

    fn all_steps<G: Game>(&self, game: &History<G>) -> Vec<Step> {
        let Some(last) = self.searched.last() else { return Vec::new() };
        let mut after = final_finding(game).filter(|_| self.end() > game.moves().len()).unwrap_or(last.best.clone());
        after = at_move_limit(after, &game.positions()[self.end() - 1]);
        let mut steps = Vec::with_capacity(self.searched.len());
        for (ply, pair) in (self.first..self.end() - 1).zip(self.searched.windows(2)).rev() {
            let (mv, Searched { best, is_close, second, .. }) = (game.moves()[ply], &pair[0]);
            let mut before = best.clone();
            if *is_close && pair[1].is_close && !mv.is_null() {
                let played = after.preceded_by(mv);
                before = match second {
                    _ if game.positions()[ply].count_moves() == 1 => played,
                    Some(second) if best.best() == Some(mv) => played.max(second.clone()),
                    _ => before.max(played),
                };
            }
            before = at_move_limit(before, &game.positions()[ply]);
            if ply == 0 && game.start().key() == G::start().key() {
                before.score = START_SCORE;
            }
            let (capture, is_tempered) = (pair[1].capture.clone(), self.engine.is_none());
            steps.push(Step { mv, before: before.clone(), after, capture, is_tempered });
            after = before;
        }
        steps.reverse();
        steps
    }
}

/// A position at the move limit is drawn, even if the players went on and a search finds a way to win it.
fn at_move_limit<G: Game>(finding: Finding, position: &G) -> Finding {
    let is_drawn = position.quiet_plies() >= G::MOVE_LIMIT && position.count_moves() > 0;
    Finding { score: if is_drawn { Score::Cp(0) } else { finding.score }, ..finding }
}

/// The verdict of the rules on a game that is over, where a search would look for a move all the same.
pub(crate) fn final_finding<G: Game>(game: &History<G>) -> Option<Finding> {
    let position = game.position();
    let score = match game.outcome()?.winner {
        None => Score::Cp(0),
        Some(_) if position.count_moves() == 0 => Score::Mate(0),
        Some(winner) => Score::Cp(if winner == position.turn() { RULING_CP } else { -RULING_CP }),
    };
    Some(Finding { score, line: Vec::new() })
}
