//! Results that need no search, because a simple plan is enough whatever the other side does.
//!
//! # Following up
//!
//! With an even number of empty cells, the side that has just moved can pair them all up and answer each drop with
//! its partner. In each column it pairs the cells from the top down, and so claims the top row and every second row
//! below it. That leaves the playable cell of each column with an odd count, and those pair with each other. Here `o`
//! is sure to get every `+`:
//!
//! ```text
//! + + + + + + +
//! . . . . . . .
//! + + + . + + +
//! . . . x . . .
//! + + . o + + +
//! . . x o . . .
//! ```
//!
//! If the other cells hold no four for `x`, it cannot win; and if `o`'s hold one, `o` wins. This is the Claimeven and
//! Aftereven of Victor Allis's thesis (1988).
//!
//! With an odd number of empty cells the same works if the follower has a threat in one of the other rows. That column
//! then ends at the threat, which makes the count even, and the follower wins there at the latest.
//!
//! # Stalling
//!
//! When the other side can make no threat beyond those it has, it wins only once every drop left is right below one of
//! them. That bounds how soon it wins.

use super::{
    node::{ChildBatch, Node},
    score::Score,
};
use crate::{
    game::{Cells, Shape, directions, four_starts},
    solve::lanes::Lanes,
};

/// The top row and every second row below it.
#[inline(always)]
pub fn claimed_rows<S: Shape>(shape: &S) -> S::Cells {
    if shape.size().rows().is_multiple_of(2) { shape.even_rows() } else { shape.odd_rows() }
}

/// The children of one node, and the score that the side which made them wants.
pub struct Endgame<'a, S: Shape, L: Lanes> {
    pub isa: L::Isa,
    pub shape: &'a S,
    pub parent: &'a Node<S::Cells>,
    pub batch: &'a ChildBatch<L>,
    pub target: Score,
}

impl<S: Shape, L: Lanes<Cells = S::Cells>> Endgame<'_, S, L> {
    /// The lanes in which one of the plans reaches the target.
    #[inline(always)]
    pub fn lanes_that_need_no_search(&self) -> u32 {
        self.by_following_up() | if self.target <= Score::DRAW { self.by_stalling() } else { 0 }
    }

    /// The lanes in which following up reaches the target.
    #[inline(always)]
    fn by_following_up(&self) -> u32 {
        let ChildBatch { own, empty, threats, .. } = *self.batch;
        let unplayable = empty & empty << 1;
        let mut rows = self.splat(claimed_rows(self.shape));
        let mut lanes = u32::MAX;
        if (self.shape.size().cells() - self.parent.discs).is_multiple_of(2) {
            let candidates = threats & unplayable & !rows;
            lanes = candidates.occupied_lanes();
            if lanes == 0 {
                return 0;
            }
            rows = rows ^ self.first_column(candidates);
        }
        let claimed = unplayable & rows;

        // The game ends before anyone plays above a threat that the follower is sure to get.
        let closed = empty & !self.below_lowest((threats & claimed) >> 1);
        let theirs = self.splat(self.parent.board.opponent) | empty & !claimed & !(closed << 1 & closed);
        // A win leaves the cells above it empty, which can make it soon enough.
        let spare_rows = 2 * (self.target.0.max(1) - 1) as u32;
        let own = own | claimed & self.splat(self.rows_under(spare_rows));
        let [up, falling, level, rising] = directions(self.shape.stride());
        let (mut their_fours, mut own_fours) = (four_starts(theirs, up), self.splat(S::Cells::NONE));
        for step in [falling, level, rising] {
            // A four that lies cell for cell above one of the follower's comes too late.
            let starts = four_starts(own, step);
            their_fours = their_fours | four_starts(theirs, step) & self.below_lowest(starts);
            own_fours = own_fours | starts;
        }
        lanes &= their_fours.empty_lanes();
        if lanes != 0 && self.target > Score::DRAW {
            lanes &= own_fours.occupied_lanes() | !self.has_fewer(closed, 2 * self.target.0);
        }
        lanes
    }

    /// The lanes in which stalling reaches the target, which must be a draw or less.
    #[inline(always)]
    fn by_stalling(&self) -> u32 {
        let empty = self.batch.empty;
        let dangers = self.splat(self.parent.dangers) & empty;
        let theirs = self.splat(self.parent.board.opponent) | empty ^ dangers;
        let [up, falling, level, rising] = directions(self.shape.stride());
        // Any other upright four can be blocked when it comes.
        let unblockable = (four_starts(theirs, up) << 3 | dangers) & dangers >> 1;
        let fours = four_starts(theirs, falling) | four_starts(theirs, level) | four_starts(theirs, rising);
        let lanes = (fours | unblockable).empty_lanes();
        if lanes == 0 {
            return 0;
        }
        // The staller runs out of safe drops with at most these cells left, and on its own turn.
        let closed = empty & !self.below_lowest(dangers >> 1);
        let parity = (self.shape.size().cells() - self.parent.discs) as i32 % 2;
        lanes & self.has_fewer(closed, 2 - 2 * self.target.0 + parity)
    }

    #[inline(always)]
    fn splat(&self, cells: S::Cells) -> L {
        L::splat(self.isa, cells)
    }

    /// The bit above each column.
    #[inline(always)]
    fn spare_row(&self) -> L {
        self.splat(self.shape.bottom_row() << self.shape.size().rows())
    }

    /// The cells with at least `count` cells above them.
    #[inline(always)]
    fn rows_under(&self, count: u32) -> S::Cells {
        (self.shape.bottom_row() << self.shape.size().rows().saturating_sub(count)) - self.shape.bottom_row()
    }

    /// In each column, what lies below the lowest of `cells`; the whole column if it has none.
    #[inline(always)]
    fn below_lowest(&self, cells: L) -> L {
        let stops = cells | self.spare_row();
        (stops - self.splat(self.shape.bottom_row())) & !stops
    }

    /// The first column that holds any of `cells`.
    #[inline(always)]
    fn first_column(&self, cells: L) -> L {
        let one = self.splat(S::Cells::FIRST);
        let tops = ((cells | self.spare_row()) - self.splat(self.shape.bottom_row())) & self.spare_row();
        let tops = tops & !(tops - one);
        tops - (tops >> self.shape.size().rows())
    }

    /// The lanes with fewer than `limit` cells.
    #[inline(always)]
    fn has_fewer(&self, cells: L, limit: i32) -> u32 {
        // Only a difference below zero has high bits.
        ((cells.counts() - self.splat(S::Cells::from_bits(limit as u128))) >> 8).occupied_lanes()
    }
}
