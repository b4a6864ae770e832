//! Classic scores, and bounds on them.

use std::ops::{Add, Neg, Sub};

use crate::{
    game::Size,
    solve::{Verdict, table::Knowledge},
    verdict::winners_score,
};

/// The score of published test sets, for the side to move: 0 for a draw, 1 for a win with one's last disc, and one
/// more for each disc to spare. It does not depend on the path, so a table can keep it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub i32);

impl Score {
    pub const DRAW: Self = Self(0);

    /// The winner's score when the game ends with `discs` on the board. No room for that many is a draw.
    #[inline(always)]
    pub fn of_win(size: Size, discs: u32) -> Self {
        Self(winners_score(size, discs))
    }

    /// The side to move reaches `self` just when, after one of its moves, the other side misses this.
    #[inline(always)]
    pub fn for_reply(self) -> Self {
        -self + 1
    }

    /// How long a won or lost game lasts from a position of `discs` discs. A draw lasts until the board is full.
    pub fn plies(self, size: Size, discs: u32) -> u32 {
        let latest = (size.cells() + 2).saturating_sub(2 * self.0.unsigned_abs() + discs);
        match self {
            Self::DRAW => size.cells() - discs,
            _ => latest.saturating_sub(u32::from((latest % 2 == 1) != (self > Self::DRAW))),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, steps: i32) -> Self {
        Self(self.0 + steps)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, steps: i32) -> Self {
        Self(self.0 - steps)
    }
}

/// A range that holds a position's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: Score,
    pub upper: Score,
}

impl Bounds {
    /// Beyond any score of any board.
    const LIMIT: Score = Score(63);
    pub const UNKNOWN: Self = Self { lower: Score(-Self::LIMIT.0), upper: Self::LIMIT };

    pub fn exactly(score: Score) -> Self {
        Self { lower: score, upper: score }
    }

    /// What a search for `target` shows.
    #[inline(always)]
    pub fn from_answer(target: Score, reached: bool) -> Self {
        if reached {
            Self { lower: target, ..Self::UNKNOWN }
        } else {
            Self { upper: target - 1, ..Self::UNKNOWN }
        }
    }

    /// Whether the score reaches `target`, if the bounds tell.
    #[inline(always)]
    pub fn answer(self, target: Score) -> Option<bool> {
        (self.lower >= target || self.upper < target).then_some(self.lower >= target)
    }

    /// What the bounds prove about a position of `discs` discs.
    pub fn verdict(self, size: Size, discs: u32) -> Verdict {
        let plies = (self.lower == self.upper).then(|| self.lower.plies(size, discs));
        if self.lower > Score::DRAW {
            Verdict::Win { plies }
        } else if self.upper < Score::DRAW {
            Verdict::Loss { plies }
        } else if self.lower == self.upper {
            Verdict::Draw
        } else {
            let open = [self.lower, self.upper].into_iter().filter(|&score| score != Score::DRAW);
            let soonest = open.map(|score| score.plies(size, discs)).min();
            Verdict::Unknown { refuted: soonest.unwrap_or(0).saturating_sub(1) }
        }
    }
}

/// Seven bits for each bound's distance from [`Bounds::UNKNOWN`].
impl Knowledge for Bounds {
    #[inline(always)]
    fn from_bits(bits: u16) -> Self {
        Self {
            lower: Self::UNKNOWN.lower + i32::from(bits & 0x7f),
            upper: Self::UNKNOWN.upper - i32::from(bits >> 7),
        }
    }

    #[inline(always)]
    fn to_bits(self) -> u16 {
        ((self.lower.0 - Self::UNKNOWN.lower.0) | (Self::UNKNOWN.upper.0 - self.upper.0) << 7) as u16
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }
}
