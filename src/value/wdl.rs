//! The chances of the three results.

use std::fmt;

/// The estimated chances of a win, a draw and a loss with best play, in thousandths that add up to 1000.
///
/// It displays as the three numbers: `620 110 270`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Wdl {
    /// The chance of a win.
    pub win: u16,
    /// The chance of a draw.
    pub draw: u16,
    /// The chance of a loss.
    pub loss: u16,
}

impl Wdl {
    /// `cp` fixes the expected points. `drawishness` says what part of the draws that those points leave room for are expected.
    pub(crate) fn new(cp: i32, drawishness: i32) -> Self {
        let points = chance(cp);
        let half_draws = chance(drawishness) * points.min(1.0 - points);
        let thousandths = |chance: f64| (1000.0 * chance).round() as u16;
        let win = thousandths(points - half_draws);
        let loss = thousandths(1.0 - points - half_draws).min(1000 - win);
        Self { win, draw: 1000 - win - loss, loss }
    }

    /// The expected points in thousandths, where a win is one point and a draw is half.
    pub fn points(self) -> u16 {
        self.win + self.draw / 2
    }
}

/// The chance whose odds have this logarithm, in hundredths.
pub fn chance(log_odds: i32) -> f64 {
    1.0 / (1.0 + (f64::from(log_odds) / -100.0).exp())
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.win, self.draw, self.loss)
    }
}
