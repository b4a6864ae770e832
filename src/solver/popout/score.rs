//! Results on one scale, from the quickest loss through a draw to the quickest win.

use crate::{
    solver::score::{self, Score},
    value::Verdict,
};

/// A drop never loses on the spot and a full board offers `draw`, so nobody has to pop into defeat. The winner
/// therefore makes the last move: wins take an odd number of plies, and losses an even one.
pub type PlyScore = Score<true>;
pub type ScoreRange = score::ScoreRange<true>;

impl PlyScore {
    /// The longest win or loss that a search may look for. The scale has one more step, for all that are longer.
    pub const MAX_PLIES: u32 = 2 * (Self::BEST.0 as u32 - 1);

    pub const fn win(plies: u32) -> Self {
        Self(Self::BEST.0 - (plies / 2) as i32)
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

    /// The target that the other side must miss after a move, for that move to reach this one.
    #[inline(always)]
    pub fn one_ply_later(self) -> Self {
        Self(i32::from(!self.is_win()) - self.0)
    }

    /// The score of the move that led to a position with this one.
    #[inline(always)]
    pub fn one_ply_earlier(self) -> Self {
        // However slow a win gets, it must not turn into a draw.
        Self(-self.0 - i32::from(self.0 < -1))
    }
}

impl ScoreRange {
    /// The result, if the bounds leave only one.
    pub fn verdict(self) -> Option<Verdict> {
        (self.lower == self.upper).then(|| {
            if self.lower == Score::DRAW { Verdict::Draw } else { Verdict::after_plies(self.lower.end()) }
        })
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
            for reply in (PlyScore::WORST.0..=PlyScore::BEST.0).map(Score::<true>) {
                assert_eq!(reply.one_ply_earlier() >= target, reply < target.one_ply_later());
                assert_eq!(reply.one_ply_earlier() == PlyScore::DRAW, reply == PlyScore::DRAW);
            }
        }
    }
}
