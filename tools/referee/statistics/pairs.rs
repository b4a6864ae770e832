//! What the results of game pairs say about strength.
//!
//! The two games of an opening are not independent, so a pair is one trial with five outcomes. The test is the
//! generalised sequential probability ratio test as Michel Van den Bergh applied it to chess engines. The figures
//! are those of Stockfish's fishtest.

use std::f64::consts::{LN_10, SQRT_2};

use crate::hypotheses::{Hypotheses, Model};

/// 95 % of a normal distribution lies within this many standard deviations of its mean.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// The share of the points that each outcome of a pair gives.
pub const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// An outcome that has not occurred is still possible, and counts as this much of a pair.
const UNSEEN: f64 = 1e-3;
/// An interval's end stays this far from no points and from all of them, which is at about 1200 Elo.
const EDGE: f64 = 1e-3;
/// Logistic Elo for each unit of the natural logarithm of the odds.
pub const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u64; 5]);

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub elo: f64,
    /// Half the width of the 95 % interval.
    pub margin: f64,
    /// The likelihood that the first player is the stronger.
    pub superiority: f64,
    /// Whether every pair ended alike, so that a won and a lost pair were added.
    pub is_padded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Elo0,
    Elo1,
}

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    fn weights(self) -> [f64; 5] {
        self.0.map(|count| (count as f64).max(UNSEEN))
    }

    pub fn estimate(self) -> Option<Estimate> {
        // Results that never vary would claim no error at all, and a sweep an infinite difference.
        let is_padded = self.0.iter().filter(|&&count| count > 0).count() == 1;
        let mut counts = self;
        if is_padded {
            counts.0[0] += 1;
            counts.0[4] += 1;
        }
        let (score, deviation) = mean_and_deviation(counts.weights());
        let error = deviation / counts.weights().iter().sum::<f64>().sqrt();
        // A score that is itself past the edge must still lie inside its interval.
        let gap = score.min(1.0 - score);
        let edge = if gap > EDGE { EDGE } else { gap / 2.0 };
        let elo = |score: f64| {
            let score = score.clamp(edge, 1.0 - edge);
            ELO_PER_LOGIT * (score / (1.0 - score)).ln()
        };
        (self.count() > 0).then(|| Estimate {
            // Rounding errors must not give an even score a minus sign.
            elo: if (score - 0.5).abs() < 1e-12 { 0.0 } else { elo(score) },
            margin: (elo(score + Z_95 * error) - elo(score - Z_95 * error)) / 2.0,
            superiority: (1.0 + libm::erf((score - 0.5) / (error * SQRT_2))) / 2.0,
            is_padded,
        })
    }

    /// The logarithm of how much likelier these results are under `elo1` than under `elo0`.
    pub fn log_likelihood_ratio(self, Hypotheses { elo0, elo1, model, .. }: Hypotheses) -> f64 {
        let weights = self.weights();
        let [under_elo0, under_elo1] = [elo0, elo1].map(|elo| match model {
            Model::Logistic => likeliest_of_mean(weights, 1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())),
            // A normalized Elo is a lead per game, of 1 / (2 × ELO_PER_LOGIT) deviations. A pair has √2 times that.
            Model::Normalized => likeliest_of_lead(weights, SQRT_2 * elo / (2.0 * ELO_PER_LOGIT)),
        });
        let terms = (0..5).map(|outcome| weights[outcome] * (under_elo1[outcome] / under_elo0[outcome]).ln());
        if self.count() == 0 { 0.0 } else { terms.sum() }
    }

    pub fn decision(self, hypotheses: Hypotheses) -> Option<Decision> {
        let (ratio, [lower, upper]) = (self.log_likelihood_ratio(hypotheses), bounds(hypotheses));
        (ratio <= lower || ratio >= upper).then_some(if ratio > 0.0 {
            Decision::Elo1
        } else {
            Decision::Elo0
        })
    }
}

/// The log-likelihood ratios at which a test ends, by Wald's rule.
pub fn bounds(Hypotheses { alpha, beta, .. }: Hypotheses) -> [f64; 2] {
    [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()]
}

fn mean_and_deviation(weights: [f64; 5]) -> (f64, f64) {
    let average = |of_score: &dyn Fn(f64) -> f64| {
        weights.iter().zip(SCORES).map(|(weight, score)| weight * of_score(score)).sum::<f64>()
            / weights.iter().sum::<f64>()
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)).sqrt())
}

/// Of the distributions in which the average of `excess` is zero, the one that makes `weights` likeliest. That is the
/// observed one with each share divided by `1 + tilt × excess`, for the one tilt that balances it.
fn likeliest(weights: [f64; 5], excess: [f64; 5]) -> [f64; 5] {
    let tilted = |tilt: f64| std::array::from_fn(|outcome| weights[outcome] / (1.0 + tilt * excess[outcome]));
    let [most, least] = [f64::max, f64::min].map(|pick| excess.into_iter().fold(0.0, pick));
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    for _ in 0..50 {
        let tilt = f64::midpoint(low, high);
        let shares: [f64; 5] = tilted(tilt);
        let balance: f64 = shares.iter().zip(excess).map(|(share, excess)| share * excess).sum();
        *(if balance > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    tilted(f64::midpoint(low, high))
}

fn likeliest_of_mean(weights: [f64; 5], mean: f64) -> [f64; 5] {
    likeliest(weights, SCORES.map(|score| score - mean))
}

/// The likeliest distribution whose mean is `lead` of its own standard deviations above a half. That condition is not
/// linear, so each step meets it as linearised about the distribution of the step before.
fn likeliest_of_lead(weights: [f64; 5], lead: f64) -> [f64; 5] {
    (0..10).fold([1.0; 5], |shares, _| {
        let (mean, deviation) = mean_and_deviation(shares);
        let share_of_deviation = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        likeliest(weights, SCORES.map(|score| score - 0.5 - lead * share_of_deviation(score)))
    })
}
