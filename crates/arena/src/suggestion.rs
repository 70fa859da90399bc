//! Which level a person should play next.

use riverrook_engine::Level;

use crate::Points;

/// This many wins or losses in a row show that the last level was far off.
const STREAK: usize = 3;

/// A step up after a win and down after a loss, which settles where half the games are won. `results` are the
/// person's, the latest first.
pub fn suggested_level(results: &[(Level, Points)]) -> Level {
    let Some(&(level, points)) = results.first() else { return Level::GENTLE };
    let streak = results.iter().take_while(|&&(_, other)| other == points).count();
    let steps = if streak >= STREAK { 2 } else { 1 };
    level.step(match points {
        Points::Win => steps,
        Points::Draw => 0,
        Points::Loss => -steps,
    })
}

#[cfg(test)]
mod tests {
    use super::Points::{Draw, Loss, Win};
    use super::*;

    #[test]
    fn the_suggestion_follows_the_results() {
        for (results, expected) in [
            (&[][..], 3),
            (&[(5, Win), (5, Loss)], 6),
            (&[(5, Draw), (4, Win)], 5),
            (&[(5, Loss), (4, Win), (3, Win)], 4),
            (&[(5, Win), (4, Win), (3, Win)], 7),
            (&[(2, Loss), (3, Loss), (4, Loss)], 1),
            (&[(20, Win)], 20),
        ] {
            let results: Vec<_> = results.iter().map(|&(level, points)| (Level::new(level).unwrap(), points)).collect();
            assert_eq!(suggested_level(&results).number(), expected, "{results:?}");
        }
    }
}
