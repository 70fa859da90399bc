//! Scores as UCCI has them: one number, in which a horse is about 100.
//!
//! From zero outwards come evaluations, wins by a repetition ruling, and mates. The bands are ElephantEye's, which is
//! the protocol's reference engine.

use crate::Score;
use crate::network::CERTAIN_CP;

const CENTIPAWNS_PER_POINT: i32 = 2;
const MOST_EVALUATION: i32 = 9_800;
const RULING: i32 = 9_900;
/// A mate is this less its distance in plies.
const MATE: i32 = 10_000;

pub fn points(score: Score) -> i32 {
    match score {
        Score::Cp(cp) if cp.abs() >= CERTAIN_CP => RULING * cp.signum(),
        Score::Cp(cp) => (cp / CENTIPAWNS_PER_POINT).clamp(-MOST_EVALUATION, MOST_EVALUATION),
        Score::Mate(moves @ 1..) => (MATE - (2 * moves - 1)).max(RULING + 1),
        Score::Mate(moves) => (-MATE - 2 * moves).min(-RULING - 1),
    }
}

pub fn score(points: i32) -> Score {
    if (-MOST_EVALUATION..=MOST_EVALUATION).contains(&points) {
        Score::Cp(points * CENTIPAWNS_PER_POINT)
    } else if (RULING + 1..MATE).contains(&points) {
        Score::Mate((MATE - points + 1) / 2)
    } else if (-MATE..-RULING).contains(&points) {
        Score::Mate(-(MATE + points + 1) / 2)
    } else {
        // A ruling, or the mate of an engine that counts from a higher number.
        Score::Cp(CERTAIN_CP * points.signum())
    }
}

#[cfg(test)]
mod tests {
    use crate::Score::{Cp, Mate};
    use crate::ucci;

    #[test]
    fn scores_are_written_and_read_back() {
        let wins = [(Mate(1), 9_999), (Mate(3), 9_995), (Cp(20_000), 9_900), (Cp(70), 35)];
        let losses = [(Cp(-70), -35), (Cp(-20_000), -9_900), (Mate(-2), -9_996), (Mate(0), -10_000)];
        for (score, points) in wins.into_iter().chain(losses) {
            assert_eq!((ucci::points(score), ucci::score(points)), (points, score));
        }
        assert_eq!([9_893, 29_997, i32::MIN].map(ucci::score), [Cp(20_000), Cp(20_000), Cp(-20_000)]);
    }

    #[test]
    fn the_longest_mate_outranks_a_ruling_and_a_ruling_any_evaluation() {
        let rising = [Mate(-64), Cp(-20_000), Cp(-19_999), Cp(19_999), Cp(20_000), Mate(64)];
        assert!(rising.map(ucci::points).is_sorted_by(|lower, higher| lower < higher));
    }
}
