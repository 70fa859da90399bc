//! The ratings that make a tournament's results likeliest, with a draw as half a win (the Bradley-Terry model).

use super::{Elo, Tally};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const DEVIATIONS_FOR_95: f64 = 1.959_964;
/// A pull toward zero too weak to show. It settles players who have not yet been compared by any chain of games.
const RIDGE: f64 = 1e-6;
const MOST_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

/// The games between two players.
struct Pair {
    players: [usize; 2],
    tally: Tally,
    /// The part of a draw that is added to them.
    imagined: f64,
}

impl Pair {
    fn games(&self) -> f64 {
        f64::from(self.tally.games()) + self.imagined
    }

    fn points(&self) -> f64 {
        f64::from(self.tally.wins) + (f64::from(self.tally.draws) + self.imagined) / 2.0
    }

    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp())
    }
}

/// From each player's results against each. The ratings of those who have played average zero.
pub(crate) fn ratings(tallies: &[Vec<Option<Tally>>]) -> Vec<Option<Elo>> {
    let tally = |one: usize, other: usize| tallies[one][other].unwrap_or_default();
    let everyone = 0..tallies.len();
    let rated = Vec::from_iter(everyone.clone().filter(|&one| everyone.clone().any(|it| tally(one, it).games() > 0)));
    let pairs = pairs(rated.len(), |one, other| tally(rated[one], rated[other]));

    // Newton's method.
    let mut strengths = vec![0.0; rated.len()];
    for _ in 0..MOST_STEPS {
        let mut slopes = Vec::from_iter(strengths.iter().map(|strength| -RIDGE * strength));
        for pair in &pairs {
            let surplus = pair.points() - pair.games() * pair.expected(&strengths);
            slopes[pair.players[0]] += surplus;
            slopes[pair.players[1]] -= surplus;
        }
        let step = |row: &Vec<f64>| row.iter().zip(&slopes).map(|(weight, slope)| weight * slope).sum::<f64>();
        let steps = Vec::from_iter(covariance(&pairs, &strengths).iter().map(step));
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }

    let (covariance, dispersion) = (covariance(&pairs, &strengths), dispersion(&pairs, &strengths));
    let rating = |place: usize| Elo {
        difference: ELO_PER_LOGIT * strengths[place],
        error: ELO_PER_LOGIT * DEVIATIONS_FOR_95 * (dispersion * covariance[place][place]).sqrt(),
    };
    everyone.map(|player| rated.binary_search(&player).ok().map(rating)).collect()
}

/// A group that has taken every point from another has no finite lead over it. So each player is given up to one
/// imagined draw, shared among the opponents with whom it has no chain of points in both directions.
fn pairs(count: usize, tally: impl Fn(usize, usize) -> Tally) -> Vec<Pair> {
    let has_scored = |one, other| tally(one, other).wins + tally(one, other).draws > 0;
    let mut reaches = Vec::from_iter((0..count).map(|one| Vec::from_iter((0..count).map(|it| has_scored(one, it)))));
    for by in 0..count {
        let onward = reaches[by].clone();
        for row in reaches.iter_mut().filter(|row| row[by]) {
            row.iter_mut().zip(&onward).for_each(|(reached, &further)| *reached |= further);
        }
    }
    let is_one_sided =
        |one: usize, other: usize| tally(one, other).games() > 0 && !(reaches[one][other] && reaches[other][one]);
    let one_sided = Vec::from_iter((0..count).map(|one| (0..count).filter(|&it| is_one_sided(one, it)).count()));
    let pair = |(one, other): (usize, usize)| Pair {
        players: [one, other],
        tally: tally(one, other),
        imagined: if is_one_sided(one, other) { 1.0 / one_sided[one].max(one_sided[other]) as f64 } else { 0.0 },
    };
    let all = (0..count).flat_map(|one| (one + 1..count).map(move |other| (one, other)));
    all.map(pair).filter(|pair| pair.tally.games() > 0).collect()
}

/// Of the strengths about their average, if no game were drawn: the inverse of the games' Fisher information.
fn covariance(pairs: &[Pair], strengths: &[f64]) -> Matrix {
    // Games say nothing of the average, so it is given a variance of its own, which is then taken out again.
    let average = 1.0 / strengths.len() as f64;
    let mut information = vec![vec![average; strengths.len()]; strengths.len()];
    information.iter_mut().enumerate().for_each(|(place, row)| row[place] += RIDGE);
    for pair @ &Pair { players: [one, other], .. } in pairs {
        let weight = pair.games() * pair.expected(strengths) * (1.0 - pair.expected(strengths));
        for (row, column, sign) in [(one, one, 1.0), (other, other, 1.0), (one, other, -1.0), (other, one, -1.0)] {
            information[row][column] += sign * weight;
        }
    }
    let mut covariance = inverse(information);
    covariance.iter_mut().flatten().for_each(|value| *value -= average / (1.0 + RIDGE));
    covariance
}

/// How much draws narrow the results' spread. One imagined decisive game keeps a tournament of draws from seeming exact.
fn dispersion(pairs: &[Pair], strengths: &[f64]) -> f64 {
    let undrawn = |pair: &Pair| pair.games() * pair.expected(strengths) * (1.0 - pair.expected(strengths));
    let (undrawn, draws) =
        pairs.iter().fold((0.25, 0.0), |sum, it| (sum.0 + undrawn(it), sum.1 + f64::from(it.tally.draws)));
    (undrawn - draws / 4.0).max(0.25) / undrawn
}

/// Gauss-Jordan elimination, which on a positive definite matrix needs no choice of pivots.
fn inverse(mut matrix: Matrix) -> Matrix {
    for place in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[place][place], 1.0);
        matrix[place].iter_mut().for_each(|value| *value /= pivot);
        let pivot_row = matrix[place].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(other, _)| other != place) {
            let factor = std::mem::take(&mut row[place]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each result is two players, and the first one's wins, draws and losses.
    fn fit(players: usize, results: &[(usize, usize, [u32; 3])]) -> Vec<Option<(i32, i32)>> {
        let mut tallies = vec![vec![None; players]; players];
        for &(one, other, [wins, draws, losses]) in results {
            tallies[one][other] = Some(Tally { wins, draws, losses });
            tallies[other][one] = Some(Tally { wins: losses, draws, losses: wins });
        }
        ratings(&tallies)
            .iter()
            .map(|it| it.map(|it| (it.difference.round() as i32, it.error.round() as i32)))
            .collect()
    }

    #[test]
    fn three_points_in_four_are_191_elo_and_draws_narrow_the_error() {
        assert_eq!(fit(3, &[(0, 1, [75, 0, 25])]), [Some((95, 39)), Some((-95, 39)), None]);
        assert_eq!(fit(2, &[(0, 1, [50, 50, 0])])[0], Some((95, 23)));
    }

    #[test]
    fn a_clean_sweep_has_a_finite_rating_and_hardly_moves_the_others() {
        let results = [(0, 1, [9, 0, 0]), (0, 2, [9, 0, 0]), (1, 2, [75, 0, 25])];
        let [Some((best, error)), Some((second, _)), Some((third, _))] = fit(3, &results)[..] else { panic!() };
        assert!((300..900).contains(&(best - second)) && error > 100 && (second - third - 191).abs() < 5);
    }
}
