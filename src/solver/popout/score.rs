//! Results on one scale, from the quickest loss through a draw to the quickest win.

use std::cmp::Ordering;

use crate::{solver::table::Knowledge, value::Verdict};

/// A result for the side to move, or a bound on one. Greater is better.
///
/// A drop never loses on the spot and a full board offers `draw`, so nobody has to pop into defeat. The winner
/// therefore makes the last move: wins take an odd number of plies, and losses an even one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlyScore(i8);

impl PlyScore {
    /// The longest win or loss that a search may look for. The scale has one more step, for all that are longer.
    pub const MAX_PLIES: u32 = 2 * (Self::BEST.0 as u32 - 1);
    pub const BEST: Self = Self(63);
    pub const DRAW: Self = Self(0);
    pub const WORST: Self = Self(-Self::BEST.0);

    pub const fn win(plies: u32) -> Self {
        Self(Self::BEST.0 - (plies / 2) as i8)
    }

    pub const fn loss(plies: u32) -> Self {
        Self(-Self::win(plies - 1).0)
    }

    /// The least score that wins within `plies` if that is odd, or is not lost within them if it is even.
    pub const fn target(plies: u32) -> Self {
        if plies % 2 == 1 { Self::win(plies) } else { Self::loss(plies + 2) }
    }

    /// How far a search for this target looks: the inverse of [`Self::target`].
    #[inline(always)]
    pub fn plies(self) -> u32 {
        2 * (Self::BEST.0 - self.0.abs()) as u32 + u32::from(self.is_win())
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self > Self::DRAW
    }

    /// The length of the game that a win or a loss stands for.
    pub fn end(self) -> u32 {
        self.plies() + if self.is_win() { 0 } else { 2 }
    }

    /// The best score that misses this target.
    #[inline(always)]
    pub fn just_missed(self) -> Self {
        Self(self.0 - 1)
    }

    /// The target that the other side must miss after a move, for that move to reach this one.
    #[inline(always)]
    pub fn one_ply_later(self) -> Self {
        Self(i8::from(!self.is_win()) - self.0)
    }

    /// The score of the move that led to a position with this one.
    #[inline(always)]
    pub fn one_ply_earlier(self) -> Self {
        // However slow a win gets, it must not turn into a draw.
        Self(-self.0 - i8::from(self.0 < -1))
    }
}

/// What the table knows about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreRange {
    pub lower: PlyScore,
    pub upper: PlyScore,
}

impl ScoreRange {
    pub const UNKNOWN: Self = Self { lower: PlyScore::WORST, upper: PlyScore::BEST };
    const SCORE_BITS: u32 = 7;

    /// The result, if the bounds leave only one.
    pub fn verdict(self) -> Option<Verdict> {
        (self.lower == self.upper).then(|| match self.lower.cmp(&PlyScore::DRAW) {
            Ordering::Greater => Verdict::Win { plies: Some(self.lower.end()) },
            Ordering::Equal => Verdict::Draw,
            Ordering::Less => Verdict::Loss { plies: Some(self.lower.end()) },
        })
    }

    /// What it means that a search for `target` returned `score`.
    #[inline(always)]
    pub fn found(score: PlyScore, target: PlyScore) -> Self {
        if score >= target {
            Self { lower: score, ..Self::UNKNOWN }
        } else {
            Self { upper: score, ..Self::UNKNOWN }
        }
    }

    /// What a search for `target` may return, if these bounds make it needless.
    #[inline(always)]
    pub fn settle(self, target: PlyScore) -> Option<PlyScore> {
        if self.lower >= target { Some(self.lower) } else { (self.upper < target).then_some(self.upper) }
    }
}

impl Knowledge for ScoreRange {
    #[inline(always)]
    fn from_bits(bits: u16) -> Self {
        let field = |index: u32| (bits >> (index * Self::SCORE_BITS) & ((1 << Self::SCORE_BITS) - 1)) as i8;
        Self { lower: PlyScore(PlyScore::WORST.0 + field(0)), upper: PlyScore(PlyScore::BEST.0 - field(1)) }
    }

    #[inline(always)]
    fn to_bits(self) -> u16 {
        (self.lower.0 - PlyScore::WORST.0) as u16
            | ((PlyScore::BEST.0 - self.upper.0) as u16) << Self::SCORE_BITS
    }

    #[inline(always)]
    fn merged(self, older: Self) -> Self {
        Self { lower: self.lower.max(older.lower), upper: self.upper.min(older.upper) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_reaches_a_target_just_when_the_reply_misses_the_next() {
        for plies in 1..=PlyScore::MAX_PLIES {
            let target = PlyScore::target(plies);
            assert_eq!(target.plies(), plies);
            assert_eq!(target.one_ply_later(), PlyScore::target(plies - 1));
            for reply in (PlyScore::WORST.0..=PlyScore::BEST.0).map(PlyScore) {
                assert_eq!(reply.one_ply_earlier() >= target, reply < target.one_ply_later());
                assert_eq!(reply.one_ply_earlier() == PlyScore::DRAW, reply == PlyScore::DRAW);
            }
        }
    }

    #[test]
    fn bounds_survive_the_table() {
        assert_eq!(ScoreRange::from_bits(0), ScoreRange::UNKNOWN);
        for bounds in [
            ScoreRange::found(PlyScore::BEST, PlyScore::DRAW),
            ScoreRange::found(PlyScore::WORST, PlyScore::DRAW),
        ] {
            assert_eq!(ScoreRange::from_bits(bounds.to_bits()), bounds);
        }
    }
}
