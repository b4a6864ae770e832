//! Logistic regression: the weights under which a heuristic best predicts who wins.

/// A lead of this many `cp` multiplies the odds of winning by e.
const CP_PER_LOGIT: f64 = 100.0;
/// Holds the weights of rare terms near zero, and keeps the equations solvable when terms overlap.
const RIDGE: f64 = 2.0;
const NEWTON_STEPS: usize = 7;

/// A position as the fit sees it.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The count of each term.
    pub counts: Vec<i32>,
    /// For the side to move: 1 for a win, 0.5 for a draw, 0 for a loss.
    pub points: f64,
}

/// A weight for each term.
#[derive(Clone, Debug)]
pub struct Fit {
    logits: Vec<f64>,
}

impl Fit {
    /// The weights of greatest likelihood, by Newton's method.
    pub fn new(samples: &[Sample]) -> Self {
        let mut fit = Self { logits: vec![0.0; samples.first().map_or(0, |sample| sample.counts.len())] };
        for _ in 0..NEWTON_STEPS {
            let step = solve(fit.newton_equations(samples));
            fit.logits.iter_mut().zip(step).for_each(|(logit, step)| *logit += step);
        }
        fit
    }

    /// The weights in `cp`.
    pub fn weights(&self) -> impl Iterator<Item = i32> {
        self.logits.iter().map(|logit| (logit * CP_PER_LOGIT).round() as i32)
    }

    /// The root mean square difference between the predicted points and the true ones.
    pub fn error(&self, samples: &[Sample]) -> f64 {
        let squares: f64 = samples.iter().map(|sample| (sample.points - self.predict(sample)).powi(2)).sum();
        (squares / samples.len().max(1) as f64).sqrt()
    }

    fn predict(&self, sample: &Sample) -> f64 {
        let logit: f64 =
            self.logits.iter().zip(&sample.counts).map(|(logit, &count)| logit * f64::from(count)).sum();
        1.0 / (1.0 + (-logit).exp())
    }

    /// A row for each term: the curvature against every term, then the slope.
    fn newton_equations(&self, samples: &[Sample]) -> Vec<Vec<f64>> {
        let terms = self.logits.len();
        let mut rows = vec![vec![0.0; terms + 1]; terms];
        for (term, row) in rows.iter_mut().enumerate() {
            row[term] = RIDGE;
            row[terms] = -RIDGE * self.logits[term];
        }
        for sample in samples {
            let predicted = self.predict(sample);
            for (row, &count) in rows.iter_mut().zip(&sample.counts).filter(|&(_, &count)| count != 0) {
                let curvature = f64::from(count) * predicted * (1.0 - predicted);
                row.iter_mut()
                    .zip(&sample.counts)
                    .for_each(|(cell, &other)| *cell += curvature * f64::from(other));
                row[terms] += f64::from(count) * (sample.points - predicted);
            }
        }
        rows
    }
}

/// Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let unknowns = rows.len();
    for index in 0..unknowns {
        let pivot: Vec<f64> = rows[index].iter().map(|cell| cell / rows[index][index]).collect();
        for row in &mut rows {
            let factor = row[index];
            row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        rows[index] = pivot;
    }
    rows.iter().map(|row| row[unknowns]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_behind_the_points_are_found_again() {
        let sample = |index: i32| {
            let counts = vec![index % 7 - 3, index % 5 - 2 + index % 7 / 4, 0];
            let cp = f64::from(80 * counts[0] - 35 * counts[1]);
            Sample { counts, points: 1.0 / (1.0 + (-cp / CP_PER_LOGIT).exp()) }
        };
        let samples: Vec<_> = (0..7000).map(sample).collect();
        let fit = Fit::new(&samples);
        assert_eq!(fit.weights().collect::<Vec<_>>(), [80, -35, 0]);
        assert!(fit.error(&samples) < 0.001);
    }
}
