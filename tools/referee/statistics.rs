//! What the results of game pairs say about strength.
//!
//! The two games of an opening are not independent, so a pair is one trial with five outcomes. The test is the
//! generalised sequential probability ratio test as Michel Van den Bergh applied it to chess engines.

use std::f64::consts::{LN_10, SQRT_2};

use crate::record::Hypotheses;

/// 95 % of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.959_963_984_540_054;
/// The share of the points that each outcome of a pair gives.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// ln(0.95 / 0.05), for both error rates at 0.05.
pub const LLR_BOUND: f64 = 2.944_438_979_166_440_3;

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

    pub fn estimate(self) -> Option<Estimate> {
        // Results that never vary would claim no error at all, and a sweep an infinite difference.
        let is_padded = self.0.iter().filter(|&&count| count > 0).count() == 1;
        let mut weights = self.0.map(|count| count as f64);
        if is_padded {
            weights[0] += 1.0;
            weights[4] += 1.0;
        }
        let total: f64 = weights.iter().sum();
        let score = weighted_sum(weights, |score| score) / total;
        let error = weighted_sum(weights, |other| (other - score).powi(2)).sqrt() / total;
        let elo_per_score = 400.0 / (LN_10 * score * (1.0 - score));
        (self.count() > 0).then(|| Estimate {
            elo: 400.0 * (score / (1.0 - score)).log10(),
            margin: Z_95 * error * elo_per_score,
            superiority: (1.0 + libm::erf((score - 0.5) / (error * SQRT_2))) / 2.0,
            is_padded,
        })
    }

    /// The logarithm of how much likelier these results are under `elo1` than under `elo0`.
    pub fn log_likelihood_ratio(self, Hypotheses { elo0, elo1 }: Hypotheses) -> f64 {
        // An outcome that has not occurred is still possible.
        let weights = self.0.map(|count| (count as f64).max(1e-3));
        if self.count() == 0 { 0.0 } else { log_likelihood(weights, elo1) - log_likelihood(weights, elo0) }
    }

    pub fn decision(self, hypotheses: Hypotheses) -> Option<Decision> {
        let ratio = self.log_likelihood_ratio(hypotheses);
        (ratio.abs() >= LLR_BOUND).then_some(if ratio > 0.0 { Decision::Elo1 } else { Decision::Elo0 })
    }
}

fn weighted_sum(weights: [f64; 5], of_score: impl Fn(f64) -> f64) -> f64 {
    weights.into_iter().zip(SCORES).map(|(weight, score)| weight * of_score(score)).sum()
}

/// Up to a constant, the log-likelihood of the results under the likeliest distribution worth `elo`. That is the
/// observed one with each share divided by `1 + tilt × (score − mean)`, for the tilt that gives it this mean.
fn log_likelihood(weights: [f64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let tilt = f64::midpoint(low, high);
        let excess = weighted_sum(weights, |score| (score - mean) / (1.0 + tilt * (score - mean)));
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    -weighted_sum(weights, |score| (f64::midpoint(low, high) * (score - mean)).ln_1p())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_values_are_reproduced() {
        let Estimate { elo, margin, superiority, .. } = Pairs([332, 433, 498, 333, 334]).estimate().unwrap();
        assert_eq!(format!("{elo:.2} {margin:.2} {:.2}", superiority * 100.0), "-8.64 10.33 5.05");

        let (pairs, bounds) = (Pairs([223, 9863, 21279, 10037, 246]), Hypotheses { elo0: 0.5, elo1: 2.5 });
        assert_eq!(format!("{:.2}", pairs.log_likelihood_ratio(bounds)), "-3.07");
        assert_eq!(pairs.decision(bounds), Some(Decision::Elo0));
    }

    #[test]
    fn results_that_never_vary_keep_a_finite_doubt() {
        for outcome in 0..5 {
            for count in [1, 50, 1_000_000_000] {
                let mut pairs = Pairs::default();
                pairs.0[outcome] = count;
                let estimate = pairs.estimate().unwrap();
                assert!(estimate.is_padded && estimate.elo.is_finite(), "{pairs:?}");
                assert!(estimate.margin > 0.0 && estimate.margin.is_finite(), "{pairs:?}");
                assert!(pairs.log_likelihood_ratio(Hypotheses { elo0: -1000.0, elo1: 1000.0 }).is_finite());
            }
        }
        assert!(Pairs::default().estimate().is_none());
    }

    #[test]
    fn a_few_wins_do_not_decide_a_close_question() {
        let bounds = Hypotheses { elo0: 0.0, elo1: 5.0 };
        assert_eq!(Pairs([0, 0, 0, 0, 10]).decision(bounds), None);
        assert_eq!(Pairs([0, 0, 0, 0, 300]).decision(bounds), Some(Decision::Elo1));
    }
}
