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

impl Score {
    #[doc(hidden)]
    pub fn to_ucci(self) -> i32 {
        match self {
            Self::Cp(cp) if cp.abs() >= CERTAIN_CP => RULING * cp.signum(),
            Self::Cp(cp) => (cp / CENTIPAWNS_PER_POINT).clamp(-MOST_EVALUATION, MOST_EVALUATION),
            Self::Mate(moves @ 1..) => (MATE - (2 * moves - 1)).max(RULING + 1),
            Self::Mate(moves) => (-MATE - 2 * moves).min(-RULING - 1),
        }
    }

    #[doc(hidden)]
    pub fn from_ucci(points: i32) -> Self {
        if (-MOST_EVALUATION..=MOST_EVALUATION).contains(&points) {
            Self::Cp(points * CENTIPAWNS_PER_POINT)
        } else if (RULING + 1..MATE).contains(&points) {
            Self::Mate((MATE - points + 1) / 2)
        } else if (-MATE..-RULING).contains(&points) {
            Self::Mate(-(MATE + points + 1) / 2)
        } else {
            // A ruling, or the mate of an engine that counts from a higher number.
            Self::Cp(CERTAIN_CP * points.signum())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{self, Cp, Mate};

    #[test]
    fn scores_are_written_and_read_back() {
        let wins = [(Mate(1), 9_999), (Mate(3), 9_995), (Cp(20_000), 9_900), (Cp(70), 35)];
        let losses = [(Cp(-70), -35), (Cp(-20_000), -9_900), (Mate(-2), -9_996), (Mate(0), -10_000)];
        for (score, points) in wins.into_iter().chain(losses) {
            assert_eq!((score.to_ucci(), Score::from_ucci(points)), (points, score));
        }
        assert_eq!([9_893, 29_997, i32::MIN].map(Score::from_ucci), [Cp(20_000), Cp(20_000), Cp(-20_000)]);
    }

    #[test]
    fn the_longest_mate_outranks_a_ruling_and_a_ruling_any_evaluation() {
        let rising = [Mate(-64), Cp(-20_000), Cp(-19_999), Cp(19_999), Cp(20_000), Mate(64)];
        assert!(rising.map(Score::to_ucci).is_sorted_by(|lower, higher| lower < higher));
    }
}
