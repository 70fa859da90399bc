//! Measures what a network's scores mean in chances to win.

use std::path::{Path, PathBuf};

use riverrook_engine::network::{MOST_PIECES, Odds, Scale, UNITS_PER_LOGIT};
use riverrook_engine::{EngineGame, Network, Value};
use riverrook_rules::Bitboard;

use crate::data::{End, Reader};
use crate::{Error, network_file, regression};

/// Fewer games than this would give odds that are mostly luck.
const FEWEST_GAMES: usize = 50;
const MOST_OUTCOMES: usize = 2_000_000;
/// Larger scores win always, and would only bend the curve where it matters.
const MOST_LOGITS: f32 = 2.5;

/// How a game ended for a side that had a score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub logits: f32,
    pub pieces: usize,
    /// 0, 0.5 or 1.
    pub result: f32,
}

/// The odds that explain `outcomes` best, or `None` if they show no sound ones.
///
/// Weak play draws so seldom that a level position is nearly won half of the time. Centipawns are measured by that
/// score, so it is kept to half a `pawn` at least.
pub(crate) fn fit(outcomes: &[Outcome], pawn: f32) -> Option<Odds> {
    let cases = outcomes.iter().filter(|outcome| outcome.logits.abs() < MOST_LOGITS).flat_map(|outcome| {
        let full = outcome.pieces as f32 / MOST_PIECES as f32;
        let case = |sign: f32, win| ([sign * outcome.logits, full - 1.0, -full], f32::from(outcome.result == win));
        [case(1.0, 1.0), case(-1.0, 0.0)]
    });
    let [slope, empty, full] = regression::logistic(cases);
    let spread = UNITS_PER_LOGIT as f32 / slope;
    let even = [empty, full].map(|weight| (weight * spread).max(pawn / 2.0));
    [spread, even[0], even[1]].iter().all(|units| Scale::UNITS.contains(units)).then_some(Odds { even, spread })
}

/// Gives the network in `path` the odds that its own games in `data` show, and returns them.
pub fn calibrate<G: EngineGame>(path: &Path, data: &[PathBuf]) -> Result<Odds, Error> {
    let network = network_file::load::<G>(path)?;
    let (mut outcomes, mut games) = (Vec::new(), 0);
    for file in data {
        let mut reader = Reader::open(file)?.expecting(G::KIND)?;
        while outcomes.len() < MOST_OUTCOMES
            && let Some(record) = reader.next_game()?
        {
            let note = |position: &G, _, score: Value| {
                outcomes.extend(record.result_for(position.turn()).map(|result| Outcome {
                    logits: score.0 as f32 / UNITS_PER_LOGIT as f32,
                    pieces: position.occupied().count(),
                    result,
                }));
            };
            record.replay(note).ok_or_else(|| reader.damaged())?;
            games += usize::from(record.end != End::BrokenOff);
        }
    }

    let mut weights = network.weights();
    let odds = fit(&outcomes, weights.scale.pawn).filter(|_| games >= FEWEST_GAMES);
    weights.scale.odds = odds.ok_or(Error::NoOdds { games, fewest: FEWEST_GAMES })?;
    network_file::save(path, &Network::<G>::new(&weights)?)?;
    Ok(weights.scale.odds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_odds_are_recovered_from_the_games_that_they_decide() {
        let (known, mut rng) = (Odds { even: [350.0, 80.0], spread: 110.0 }, fastrand::Rng::with_seed(5));
        let play = |_| {
            let (score, pieces, lot) = (rng.i32(-600..600), rng.usize(3..=32), rng.u32(..1000));
            let wdl = known.wdl(Value(score), pieces);
            let result = f32::from(u8::from(lot < wdl.win) + u8::from(lot < wdl.win + wdl.draw)) / 2.0;
            Outcome { logits: score as f32 / 400.0, pieces, result }
        };
        let found = fit(&(0..40_000).map(play).collect::<Vec<_>>(), 100.0).unwrap();
        for (found, known) in [found.even[0], found.even[1], found.spread].into_iter().zip([350.0, 80.0, 110.0]) {
            assert!((found - known).abs() < 10.0, "{found} for {known}");
        }
        assert_eq!(fit(&[Outcome { logits: 0.0, pieces: 2, result: 0.5 }; 9], 100.0), None);
    }
}
