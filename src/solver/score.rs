//! Scores as the solvers' tables hold them.

use crate::sys::operators;

/// A result for the side to move, or a bound on one. Greater is better, and 0 is a draw. Classic counts the discs that the
/// winner has to spare, and PopOut counts `IN_PLIES`; each has its own `score.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score<const IN_PLIES: bool = false>(pub i32);

impl<const IN_PLIES: bool> Score<IN_PLIES> {
    pub const BEST: Self = Self(63);
    pub const DRAW: Self = Self(0);
    pub const WORST: Self = Self(-Self::BEST.0);
}

operators! { [const IN_PLIES: bool] Score<IN_PLIES>:
    Neg neg |score| Self(-score.0);
    Add add |score, steps: i32| Self(score.0 + steps);
    Sub sub |score, steps: i32| Self(score.0 - steps);
}

/// A range that holds a position's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreRange<const IN_PLIES: bool = false> {
    pub lower: Score<IN_PLIES>,
    pub upper: Score<IN_PLIES>,
}

impl<const IN_PLIES: bool> ScoreRange<IN_PLIES> {
    pub const UNKNOWN: Self = Self { lower: Score::WORST, upper: Score::BEST };

    pub fn exactly(score: Score<IN_PLIES>) -> Self {
        Self { lower: score, upper: score }
    }

    /// What it means that a search for `target` returned `found`.
    #[inline(always)]
    pub fn found(found: Score<IN_PLIES>, target: Score<IN_PLIES>) -> Self {
        if found >= target {
            Self { lower: found, ..Self::UNKNOWN }
        } else {
            Self { upper: found, ..Self::UNKNOWN }
        }
    }

    /// What a search for `target` may return, if this range makes it needless.
    #[inline(always)]
    pub fn settle(self, target: Score<IN_PLIES>) -> Option<Score<IN_PLIES>> {
        if self.lower >= target { Some(self.lower) } else { (self.upper < target).then_some(self.upper) }
    }

    /// What follows from both.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Seven bits for each bound's distance from [`Self::UNKNOWN`], so that zeroes say nothing.
    #[inline(always)]
    pub fn to_bits(self) -> u16 {
        ((self.lower.0 - Self::UNKNOWN.lower.0) | (Self::UNKNOWN.upper.0 - self.upper.0) << 7) as u16
    }

    #[inline(always)]
    pub fn from_bits(bits: u16) -> Self {
        Self { lower: Score::WORST + i32::from(bits & 0x7f), upper: Score::BEST - i32::from(bits >> 7) }
    }
}
