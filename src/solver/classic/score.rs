//! Classic scores, and the targets that a search tests them against.

use crate::{
    game::Size,
    solver::Goal,
    value::{Bounds, Verdict, plies_of_score, winners_score},
};

pub use crate::solver::score::{Score, ScoreRange};

/// The score of published test sets: 1 for a win with one's last disc, and one more for each disc to spare. It does not depend on
/// the path, so a table can keep it as it is.
impl Score {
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

impl ScoreRange {
    /// The range as verdicts, for a position of `discs` discs.
    pub fn bounds(self, size: Size, discs: u32) -> Bounds {
        let [at_least, at_most] =
            [self.lower, self.upper].map(|score| Verdict::of_score(score.0, size, discs));
        Bounds { at_least, at_most }
    }
}
