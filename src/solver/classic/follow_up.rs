//! Following up: a plan that settles a position without search, whatever the other side does.
//!
//! Call the side that has just moved the *follower*, `o`, and the other the *leader*, `x`. With an even number of empty
//! cells, the follower can pair them up in each column from the top down. Whenever the leader fills the lower cell of
//! a pair, the follower takes the upper one, and so *claims* every `+`:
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
//! After any other drop the number of empty cells is odd, so some column has an odd number of them. Its playable cell
//! is in no pair, and the follower drops there. Thus it never has to fill a lower cell. This is the Claimeven of Victor
//! Allis's thesis (1988).
//!
//! With an odd number of empty cells the same works if the follower has a threat in one of the other rows. That column
//! then ends at the threat and is paired from there down, which makes the count even.
//!
//! - **No loss.** A line of the leader's is stopped if it has a claimed cell; if it has a cell above a claimed threat,
//!   since the game ends there first; or if it lies cell for cell above a line of the follower's discs and claims.
//! - **A win** needs, besides, a line of the follower's discs and claims. The board fills until it is complete.
//! - **A quick win** leaves cells empty. The cell that completes the four has all cells above it empty. Or else: the
//!   *closed* cells, from right below each claimed threat upwards, stay empty until the leader drops into one and loses
//!   at once, so all but two of them are left.
//!
//! No step counts the cells of a line, so the plan holds for lines of every length.

use super::{
    columns::{Columns, claimed_rows, rows_under},
    node::ChildBatch,
    score::{Score, Target},
};
use crate::{
    game::{Cells, Shape},
    sys::simd::Lanes,
};

/// Some children of a node, as their follower sees them.
#[derive(Clone, Copy)]
pub struct FollowUp<L> {
    /// The lanes where the count of empty cells is even, or can be made so. The others hold nothing of use.
    pub lanes: u32,
    pub own: L,
    pub theirs: L,
    /// The empty cells that are not above a claimed threat.
    pub open: L,
    pub playable: L,
    /// The rows of the claims, which in one column may be those of a threat.
    pub rows: L,
    pub claims: L,
    pub closed: L,
}

/// The lanes that a plan has a bearing on.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// Following up reaches the target.
    pub settled: u32,
    /// It does not, but might with more kinds of pairs.
    pub hopeful: u32,
}

impl<L: Lanes> FollowUp<L> {
    /// `None` if the plan applies in no lane.
    #[inline(always)]
    pub fn new<S: Shape<Cells = L::Cells>>(
        columns: &Columns<S, L>,
        batch: &ChildBatch<L>,
        theirs: S::Cells,
        is_even: bool,
    ) -> Option<Self> {
        let ChildBatch { own, empty, threats, .. } = *batch;
        let unplayable = empty & empty << 1;
        let (mut rows, mut lanes) = (columns.splat(claimed_rows(columns.shape)), u32::MAX);
        if !is_even {
            let in_other_rows = threats & unplayable & !rows;
            lanes = in_other_rows.occupied_lanes();
            if lanes == 0 {
                return None;
            }
            rows = rows ^ columns.first_holding(in_other_rows);
        }
        let claims = unplayable & rows;
        let closed = empty & !columns.below_lowest((threats & claims) >> 1);
        let open = empty & !(closed & closed << 1);
        Some(Self {
            lanes,
            own,
            theirs: columns.splat(theirs),
            open,
            playable: empty ^ unplayable,
            rows,
            claims,
            closed,
        })
    }

    /// A start for a pairing that claims nothing. Its pairs hold whoever has to move, so the count may be odd.
    pub fn without_claims<S: Shape<Cells = L::Cells>>(
        columns: &Columns<S, L>,
        batch: &ChildBatch<L>,
        theirs: S::Cells,
    ) -> Self {
        let (ChildBatch { own, empty, .. }, none) = (*batch, columns.splat(S::Cells::NONE));
        let (theirs, playable) = (columns.splat(theirs), empty & !(empty << 1));
        // With every row counted as claimed, no cell is low, which rules out the Lowinverse.
        Self { lanes: u32::MAX, own, theirs, open: empty, playable, rows: !none, claims: none, closed: none }
    }

    /// The cells in no claimed row that have one or two empty cells below them. A column has one at most.
    #[inline(always)]
    pub fn low(&self) -> L {
        (self.playable << 1 | self.playable << 2) & self.open & !self.rows
    }

    /// What a lane is worth at least, if it is settled: the target, a draw, and a win by its closed cells.
    #[inline(always)]
    pub fn score(&self, lane: usize, target: Target) -> Score {
        target.score.max(Score(self.closed.lane(lane).count() as i32 / 2))
    }

    /// Lanes that only a Lowinverse could help count as hopeful if `is_thorough`.
    #[inline(always)]
    pub fn outlook<S: Shape<Cells = L::Cells>>(
        &self,
        columns: &Columns<S, L>,
        target: Target,
        is_thorough: bool,
    ) -> Outlook {
        let geometry = columns.shape.geometry();
        let [up, falling, level, rising] = geometry.directions();
        let none = columns.splat(S::Cells::NONE);
        let mut lanes = self.lanes;
        if target.is_win() {
            let spare = target.cells_to_spare();
            let soon = self.own | self.claims & columns.splat(rows_under(columns.shape, spare));
            let lines =
                geometry.starts(soon, falling) | geometry.starts(soon, level) | geometry.starts(soon, rising);
            lanes &= lines.occupied_lanes() | !columns.has_fewer(self.closed, spare + 2);
            if lanes.trailing_zeros() as usize >= L::COUNT {
                return Outlook::default();
            }
        }

        // Every crossing line that the claims leave needs another rule. A Baseinverse takes two playable cells. A Before
        // takes a line of the follower's in the claimed rows, and a cell above each of its empty ones.
        let (leader, in_rows) = (self.theirs | self.open & !self.claims, self.own | self.open & self.rows);
        let mut befores = none;
        for step in [falling, level, rising] {
            befores = befores | geometry.cells(geometry.starts(in_rows, step), step);
        }
        let useful = self.playable | self.open & !columns.below_lowest((befores & self.open) << 1);
        let useful = if is_thorough { useful | self.low() } else { useful };
        let mut hopeless = none;
        for step in [falling, level, rising] {
            hopeless = hopeless | geometry.starts(leader, step) & !geometry.with_two(useful, step);
        }
        lanes &= hopeless.empty_lanes();
        if lanes == 0 {
            return Outlook::default();
        }

        let mut unstopped = geometry.starts(leader, up);
        for step in [falling, level, rising] {
            unstopped = unstopped
                | geometry.starts(leader, step)
                    & columns.below_lowest(geometry.starts(self.own | self.claims, step));
        }
        let settled = lanes & unstopped.empty_lanes();
        Outlook { settled, hopeful: lanes ^ settled }
    }
}
