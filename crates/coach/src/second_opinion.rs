//! Searches by another engine than the coach's own.

use riverrook_engine::{EngineGame, Limits, Score, Signals};
use riverrook_rules::{Game, History, Move};

use crate::analyst::{Finding, MATE_PLIES, play_until_the_end};
use crate::formulas::RULING_CP;
use crate::review::final_finding;

/// Where an engine cannot leave moves out, each of the others first gets this part of the search.
const TRIAL: u32 = 10;

/// Why another engine gave no usable answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SearchError(pub String);

/// One running engine.
pub trait Searcher<G>: Send {
    fn name(&self) -> &str;

    /// Forgets earlier searches.
    fn new_game(&mut self, start: &G) -> Result<(), SearchError>;

    /// The best line, whose moves are legal, and its score for the side to move, in centipawns like Stockfish's. It may
    /// ignore `root_moves`, and give nothing if it is stopped.
    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        signals: &Signals,
    ) -> Result<Option<(Score, Vec<Move>)>, SearchError>;
}

/// Another engine, for whichever game is reviewed.
pub trait SecondOpinion {
    type Searcher<G: EngineGame>: Searcher<G>;

    /// From one to `most` of them, for the game from `start`.
    fn searchers<G: EngineGame>(&mut self, start: &G, most: usize) -> Result<&mut [Self::Searcher<G>], SearchError>;
}

/// Why a search has no finding.
#[derive(Debug)]
pub(crate) enum Halt {
    Stopped,
    Failed(SearchError),
}

impl From<SearchError> for Halt {
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}

/// Keeps to the `root_moves` of `limits`, whether or not the engine can.
pub(crate) fn search<G: Game>(
    searcher: &mut dyn Searcher<G>,
    history: &History<G>,
    limits: &Limits,
    signals: &Signals,
) -> Result<Finding, Halt> {
    let Some(allowed) = &limits.root_moves else { return ask(searcher, history, limits, signals) };
    if allowed.len() > 1 {
        // If the best of all moves is allowed, it is the answer even where the engine has ignored the restriction.
        let found = ask(searcher, history, limits, signals)?;
        if found.best().is_some_and(|best| allowed.contains(&best)) {
            return Ok(found);
        }
    }
    let whole = Limits { root_moves: None, ..limits.clone() };
    let mut after = |mv, limits: &Limits| {
        let mut next = history.clone();
        next.push(mv).expect("the allowed moves are legal");
        let found = final_finding(&next).map_or_else(|| ask(searcher, &next, limits, signals), Ok)?;
        Ok::<_, Halt>(found.preceded_by(mv))
    };
    if let [only] = allowed[..] {
        return after(only, &whole);
    }
    let nodes = whole.nodes.map(|nodes| nodes.div_ceil(TRIAL.into()));
    let trial = Limits { nodes, movetime: whole.movetime.map(|time| time / TRIAL), ..whole.clone() };
    let tried: Vec<Finding> = allowed.iter().map(|&mv| after(mv, &trial)).collect::<Result<_, _>>()?;
    let best = tried.into_iter().reduce(Finding::max).and_then(|best| best.best());
    after(best.expect("some move is allowed"), &whole)
}

/// The formulas were fitted to Stockfish's centipawns, so scores of that kind need no conversion.
fn ask<G: Game>(
    searcher: &mut dyn Searcher<G>,
    history: &History<G>,
    limits: &Limits,
    signals: &Signals,
) -> Result<Finding, Halt> {
    let answer = searcher.search(history, limits, signals)?;
    let (score, mut line) = answer.filter(|_| !signals.is_stopped()).ok_or(Halt::Stopped)?;
    let score = match score {
        Score::Cp(cp) => Score::Cp(cp.clamp(-RULING_CP, RULING_CP)),
        Score::Mate(moves) => Score::Mate(moves.clamp(-1000, 1000)),
    };
    let plies = play_until_the_end(&mut history.clone(), &line).map_or(0, <[Move]>::len);
    line.truncate(plies.min(MATE_PLIES));
    Ok(Finding { score, line })
}

#[cfg(test)]
mod tests {
    use riverrook_engine::Engine;
    use riverrook_rules::{Chess, Notate};

    use super::*;

    struct Other {
        engine: Engine<Chess>,
        restricts: bool,
        searches: usize,
    }

    impl Searcher<Chess> for Other {
        fn name(&self) -> &str {
            "Other"
        }

        fn new_game(&mut self, _: &Chess) -> Result<(), SearchError> {
            Ok(())
        }

        fn search(
            &mut self,
            history: &History<Chess>,
            limits: &Limits,
            signals: &Signals,
        ) -> Result<Option<(Score, Vec<Move>)>, SearchError> {
            self.searches += 1;
            let limits = Limits { root_moves: limits.root_moves.clone().filter(|_| self.restricts), ..limits.clone() };
            let line = self.engine.search(history, &limits, signals, &mut |_| {}).lines.swap_remove(0);
            Ok(Some((line.score, line.pv)))
        }
    }

    #[test]
    fn the_best_other_move_is_found_whether_or_not_the_engine_can_leave_one_out() {
        // Ra8 mates, and the next best is to take the queen.
        let position = Chess::from_fen("6k1/5ppp/8/8/8/7q/6P1/R5K1 w - - 0 1").unwrap();
        let [mate, capture] = ["Ra8#", "gxh3"].map(|text| position.read_move(text).unwrap());
        let others = position.legal_moves().into_iter().filter(|&mv| mv != mate).collect();
        let limits = Limits { nodes: Some(5000), root_moves: Some(others), ..Limits::default() };
        for restricts in [true, false] {
            let mut other = Other { engine: Engine::new(), restricts, searches: 0 };
            let found = search(&mut other, &History::new(position.clone()), &limits, &Signals::default()).unwrap();
            assert_eq!((found.best(), other.searches == 1), (Some(capture), restricts));
            assert!(matches!(found.score, Score::Cp(100..)), "{found:?}");
        }
    }
}
