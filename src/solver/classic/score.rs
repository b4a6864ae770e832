//! Classic scores, and bounds on them.

use std::ops::{Add, Neg, Sub};

use crate::{
    game::Size,
    solver::{Goal, table::Knowledge},
    value::{Bounds, Verdict, plies_of_score, winners_score},
};

/// The score of published test sets, for the side to move: 0 for a draw, 1 for a win with one's last disc, and one
/// more for each disc to spare. It does not depend on the path, so a table can keep it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub i32);

impl Score {
    pub const DRAW: Self = Self(0);

    /// The least score that reaches a goal. Classic has no goals that count plies.
    pub fn of_goal(goal: Goal) -> Self {
        Self(goal.is_win().into())
    }

    /// The winner's score when the game ends with `discs` on the board. No room for that many is a draw.
    #[inline(always)]
    pub fn of_win(size: Size, discs: u32) -> Self {
        Self(winners_score(size, discs))
    }

    /// The winner's score when the game ends with this many cells empty.
    #[inline(always)]
    pub fn of_win_leaving(empties: u32) -> Self {
        Self(empties as i32 / 2 + 1)
    }

    /// How long a won or lost game lasts from a position of `discs` discs. A draw lasts until the board is full.
    pub fn plies(self, size: Size, discs: u32) -> u32 {
        if self == Self::DRAW { size.cells() - discs } else { plies_of_score(self.0, size, discs) }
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

/// The question of a null-window search: does the side to move reach `score`?
///
/// For a win, that is whether it wins within `plies`. Otherwise it is whether it has not lost by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub score: Score,
    pub plies: u32,
}

impl Target {
    pub fn new(score: Score, size: Size, discs: u32) -> Self {
        Self { score, plies: Self { score, plies: 0 }.slowest_win().plies(size, discs) }
    }

    /// The slowest end that decides the question, as a score for the side to move.
    #[inline(always)]
    pub fn slowest_win(self) -> Score {
        if self.is_win() { self.score } else { self.score - 1 }
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.score > Score::DRAW
    }

    /// How many cells a win has to leave empty to count: two for each step of its score above 1.
    #[inline(always)]
    pub fn cells_to_spare(self) -> u32 {
        2 * (self.slowest_win().0.unsigned_abs() - 1)
    }

    /// The side to move reaches `self` just when, after one of its moves, the other side misses this.
    #[inline(always)]
    pub fn for_reply(self) -> Self {
        Self { score: -self.score + 1, plies: self.plies - 1 }
    }
}

/// A range that holds a position's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreRange {
    pub lower: Score,
    pub upper: Score,
}

impl ScoreRange {
    /// Beyond any score of any board.
    const LIMIT: Score = Score(63);
    pub const UNKNOWN: Self = Self { lower: Score(-Self::LIMIT.0), upper: Self::LIMIT };

    pub fn exactly(score: Score) -> Self {
        Self { lower: score, upper: score }
    }

    /// What it means that a search for `target` returned `found`.
    #[inline(always)]
    pub fn found(found: Score, target: Target) -> Self {
        if found >= target.score {
            Self { lower: found, ..Self::UNKNOWN }
        } else {
            Self { upper: found, ..Self::UNKNOWN }
        }
    }

    /// What a search for `target` may return, if these bounds make it needless.
    #[inline(always)]
    pub fn settle(self, target: Target) -> Option<Score> {
        if self.lower >= target.score {
            Some(self.lower)
        } else {
            (self.upper < target.score).then_some(self.upper)
        }
    }

    /// The bounds as verdicts, for a position of `discs` discs.
    pub fn known(self, size: Size, discs: u32) -> Bounds {
        let [at_least, at_most] =
            [self.lower, self.upper].map(|score| Verdict::of_score(score.0, size, discs));
        Bounds { at_least, at_most }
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

/// Seven bits for each bound's distance from [`ScoreRange::UNKNOWN`].
impl Knowledge for ScoreRange {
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
