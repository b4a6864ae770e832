//! The ratings that make a tournament's results likeliest, by the model of Bradley and Terry.
//!
//! The errors come from how the results scatter about the fit (the sandwich estimator of Huber and White), so they
//! allow for draws, and for the two games of an opening being one trial.

use super::pairs::{ELO_PER_LOGIT, Pairs, SCORES, Z_95};
use crate::settings::Pairing;

/// The results of one pairing, for its first player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trials {
    pub pairs: Pairs,
    /// The losses, draws and wins in games that are in no pair.
    pub singles: [u64; 3],
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the 95 % interval.
    pub margin: f64,
}

/// What is rated 0.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Average,
    FirstPlayer,
}

type Matrix = Vec<Vec<f64>>;

/// How the log-likelihood behaves at some strengths.
struct Fit {
    slope: Vec<f64>,
    /// The inverse of its curvature.
    covariance: Matrix,
    /// For each pairing, the sum of the squares of the trials' surprises, in points.
    scatter: Vec<f64>,
}

/// `results` must link all the players, though a pairing may have no games yet.
pub fn ratings(players: usize, results: &[(Pairing, Trials)], origin: Origin) -> Vec<Rating> {
    let mut strengths = vec![0.0; players];
    let mut fit = Fit::at(&strengths, results);
    // Newton's method, in steps that are too short to overshoot far.
    for _ in 0..100 {
        let steps: Vec<_> = fit.covariance.iter().map(|row| dot(row, &fit.slope)).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        if longest < 1e-9 {
            break;
        }
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        fit = Fit::at(&strengths, results);
    }
    let rate = |player: usize| {
        let in_origin =
            |other| if origin == Origin::Average { 1.0 / players as f64 } else { f64::from(other == 0) };
        let contrast: Vec<_> =
            (0..players).map(|other| f64::from(other == player) - in_origin(other)).collect();
        // How far the rating moves for each point that a player gains.
        let pull: Vec<_> = fit.covariance.iter().map(|row| dot(row, &contrast)).collect();
        let pulls = results.iter().map(|&(Pairing([first, second]), _)| (pull[first] - pull[second]).powi(2));
        let variance = dot(&Vec::from_iter(pulls), &fit.scatter);
        Rating {
            elo: ELO_PER_LOGIT * dot(&contrast, &strengths),
            margin: ELO_PER_LOGIT * Z_95 * variance.sqrt(),
        }
    };
    (0..players).map(rate).collect()
}

impl Fit {
    fn at(strengths: &[f64], results: &[(Pairing, Trials)]) -> Self {
        let players = strengths.len();
        let (mut slope, mut curvature, mut scatter) =
            (vec![0.0; players], vec![vec![0.0; players]; players], Vec::new());
        // So that a sweep has a finite rating, a won and a lost pair are shared out among a player's opponents.
        let padding = 1.0 / (players - 1) as f64;
        for &(Pairing([first, second]), Trials { pairs, singles }) in results {
            let expected = 1.0 / (1.0 + (strengths[second] - strengths[first]).exp());
            // How often, of how many games, and for what share of their points.
            let trials = (pairs.0.into_iter().zip(SCORES).map(|(count, score)| (count as f64, 2.0, score)))
                .chain(
                    singles.into_iter().zip([0.0, 0.5, 1.0]).map(|(count, score)| (count as f64, 1.0, score)),
                )
                .chain([(padding, 2.0, 0.0), (padding, 2.0, 1.0)]);
            let mut squares = 0.0;
            for (count, games, score) in trials {
                let surprise = games * (score - expected);
                squares += count * surprise * surprise;
                for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
                    slope[own] += sign * count * surprise;
                    curvature[own][own] += count * games * expected * (1.0 - expected);
                    curvature[own][other] -= count * games * expected * (1.0 - expected);
                }
            }
            scatter.push(squares);
        }
        // Only differences matter, so the first player is held still.
        curvature[0][0] += 1.0;
        Self { slope, covariance: inverse(curvature), scatter }
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}
