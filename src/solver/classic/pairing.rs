//! General pairings: a small search for pairs of cells with which the follower stops every line of the leader's.
//!
//! It starts from the Claimevens of [`follow_up`](super::follow_up), takes a line that they do not stop, and tries
//! four more rules of Victor Allis's thesis (1988) on it:
//!
//! ```text
//! Vertical     Baseinverse     Lowinverse     Before
//!    b                          x x b b       ? ? ? b       ? is a cell of the leader's line
//!    a         x x a b          o x a a       + + o a       + is claimed
//!    x         o x o o          x o o .       . . x x
//!    x
//! ```
//!
//! - A *Vertical* pairs two empty cells, one on top of the other. The follower answers `a` with `b`, so the leader
//!   never has both.
//! - A *Baseinverse* pairs two playable cells. The follower answers either with the other.
//! - A *Lowinverse* is two Verticals whose `a` lie in claimed rows, with one empty cell below them at most. The
//!   follower leaves both `a` to the leader, and so gets the `b` above the first that is filled.
//! - A *Before* is a line of the follower's, each of whose empty cells is claimed or the `a` of a Vertical. If the
//!   leader has a cell above a claimed one, the follower has that one; and if it has `b`, the follower has `a`. So a
//!   line with such a cell for each of the line's empty ones comes after the line is complete.
//!
//! No cell is in two pairs, so one answer is always enough. A new pair dissolves the Claimevens that it overlaps, which
//! it may not do to one that a Before relies on. When the leader's drop needs no answer, the follower drops into a
//! column with an odd number of empty cells, as before. That cell is the lower one of no Claimeven, and to own a cell
//! of any other pair only helps, unless it is an `a` of a Lowinverse. Then if the other `a` is not playable, the cell
//! below it will do; and if it is, those two columns are both odd, so there is a third.
//!
//! The plan is complete when the Claimevens that are left stop all other lines. For a win it starts from a Before
//! that is wholly claimed, unless the closed cells alone make the win soon enough.
//!
//! The pictures show lines of four. Each rule speaks only of some cells that a line needs, so it holds for every length.

use std::hint::select_unpredictable;

use super::{
    columns::{Columns, rows_under},
    follow_up::FollowUp,
    score::Target,
};
use crate::{
    game::{Cells, Geometry, Shape},
    sys::simd::{Isa, Single},
};

/// Nearly all searches end in a few steps, and the others are not worth finishing.
const MOST_STEPS: u32 = 60;

/// A piece of a pairing that has succeeded. `Pairs` comes first.
#[derive(Clone, Copy, Debug)]
pub enum Step<C> {
    /// The upper cells of the Claimevens, and the lower cells of the Verticals, those of Lowinverses included.
    Pairs {
        claims: C,
        verticals: C,
    },
    Baseinverse(C),
    /// Its two `b`.
    Lowinverse(C),
    /// The follower's line.
    Before(C),
}

/// The rules chosen so far.
#[derive(Clone, Copy)]
struct Draft<C> {
    /// In each direction, the starts of the leader's lines that none of them stops, whatever the Claimevens do.
    lines: [C; 4],
    /// The upper cells of the Claimevens that are left.
    claims: C,
    /// The cells that a new pair may use.
    free: C,
    /// The lower cells of the Verticals.
    verticals: C,
}

struct Pairing<'a, S: Shape, I: Isa, N> {
    columns: Columns<'a, S, Single<S::Cells, I>>,
    own: S::Cells,
    theirs: S::Cells,
    open: S::Cells,
    playable: S::Cells,
    /// The cells that could be a `b` of a Lowinverse.
    low: S::Cells,
    steps_left: u32,
    note: N,
}

/// Whether some pairing reaches `target` for the follower. If so, `note` has heard of its pieces.
#[inline(always)]
pub fn reaches<S: Shape, I: Isa>(
    columns: Columns<S, Single<S::Cells, I>>,
    position: &FollowUp<Single<S::Cells, I>>,
    target: Target,
    note: impl FnMut(Step<S::Cells>),
) -> bool {
    let FollowUp { own, theirs, open, playable, claims, closed, .. } = *position;
    let [own, theirs, open, playable, claims, closed] =
        [own.0, theirs.0, open.0, playable.0, claims.0, closed.0];
    let mut pairing =
        Pairing { columns, own, theirs, open, playable, low: position.low().0, steps_left: MOST_STEPS, note };
    let mut plan = Draft {
        lines: [S::Cells::NONE; 4],
        claims: claims & open,
        free: open & !closed,
        verticals: S::Cells::NONE,
    };
    for (lines, step) in plan.lines.iter_mut().zip(pairing.directions()) {
        *lines = pairing.geometry().starts(theirs | open, step);
    }
    if !target.is_win() || closed.count() >= target.cells_to_spare() + 2 {
        return pairing.completes(plan);
    }
    pairing.completes_with_a_before(plan, claims & rows_under(columns.shape, target.cells_to_spare()))
}

impl<S: Shape, I: Isa, N: FnMut(Step<S::Cells>)> Pairing<'_, S, I, N> {
    /// Whether more rules can make `plan` stop every line.
    #[inline(always)]
    fn completes(&mut self, plan: Draft<S::Cells>) -> bool {
        self.columns.isa.run(
            #[inline(always)]
            || self.stop_next_line(plan),
        )
    }

    #[inline(always)]
    fn stop_next_line(&mut self, plan: Draft<S::Cells>) -> bool {
        let line = self.unstopped_line(&plan);
        if line.is_empty() {
            (self.note)(Step::Pairs { claims: plan.claims, verticals: plan.verticals });
            return true;
        }
        if self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        let cells = line & self.open;
        let pairable = plan.free & plan.free >> 1;

        for lower in (cells & cells >> 1 & pairable).singles() {
            if self.completes(self.with_vertical(plan, lower)) {
                return true;
            }
        }
        let earlier = plan.claims & self.below(cells) | cells >> 1 & (pairable | plan.verticals);
        if self.completes_with_a_before(plan, earlier) {
            return true;
        }
        for (first, second) in pairs(cells & self.playable & plan.free) {
            if self.completes(self.with_one_of(plan.using(first | second), first, second)) {
                (self.note)(Step::Baseinverse(first | second));
                return true;
            }
        }
        for (first, second) in pairs(cells & self.low & pairable << 1) {
            let verticals = self.with_vertical(self.with_vertical(plan, first >> 1), second >> 1);
            if self.completes(self.with_one_of(verticals, first, second)) {
                (self.note)(Step::Lowinverse(first | second));
                return true;
            }
        }
        false
    }

    /// The cells of one such line, or none. Upright ones come last, since they are the easiest to stop.
    #[inline(always)]
    fn unstopped_line(&self, plan: &Draft<S::Cells>) -> S::Cells {
        let leader = self.theirs | self.open & !plan.claims;
        let mut line = S::Cells::NONE;
        for (lines, step) in plan.lines.into_iter().zip(self.directions()) {
            let starts = lines & self.geometry().starts(leader, step);
            line = select_unpredictable(
                starts.is_empty(),
                line,
                self.geometry().cells(starts ^ starts.without_lowest(), step),
            );
        }
        line
    }

    /// Tries each Before whose empty cells are among `usable`.
    #[inline(always)]
    fn completes_with_a_before(&mut self, plan: Draft<S::Cells>, usable: S::Cells) -> bool {
        for &step in &self.directions()[1..] {
            for start in self.geometry().starts(self.own | usable, step).singles() {
                let line = self.geometry().cells(start, step);
                if self.completes(self.with_before(plan, line & usable)) {
                    (self.note)(Step::Before(line));
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn with_before(&self, mut plan: Draft<S::Cells>, empty_cells: S::Cells) -> Draft<S::Cells> {
        let mut stopped = [!S::Cells::NONE; 4];
        for cell in empty_cells.singles() {
            let later = if cell.meets(plan.claims) {
                plan.free = plan.free & !(cell | cell >> 1);
                self.above(cell)
            } else {
                plan = self.with_vertical(plan, cell);
                cell << 1
            };
            for (stopped, step) in stopped.iter_mut().zip(self.directions()) {
                *stopped = *stopped & self.geometry().touching(later, step);
            }
        }
        for (lines, stopped) in plan.lines.iter_mut().zip(stopped) {
            *lines = *lines & !stopped;
        }
        plan
    }

    /// Pairs `lower` with the cell above it, which stops the upright lines through both.
    #[inline(always)]
    fn with_vertical(&self, plan: Draft<S::Cells>, lower: S::Cells) -> Draft<S::Cells> {
        let mut plan = Draft { verticals: plan.verticals | lower, ..plan.using(lower | lower << 1) };
        for below in 0..self.geometry().length() - 1 {
            plan.lines[0] = plan.lines[0] & !(lower >> below);
        }
        plan
    }

    /// Stops the lines that need both of two cells, of which the follower is sure to get one.
    #[inline(always)]
    fn with_one_of(&self, mut plan: Draft<S::Cells>, first: S::Cells, second: S::Cells) -> Draft<S::Cells> {
        for (lines, step) in plan.lines.iter_mut().zip(self.directions()) {
            *lines =
                *lines & !(self.geometry().touching(first, step) & self.geometry().touching(second, step));
        }
        plan
    }

    #[inline(always)]
    fn geometry(&self) -> Geometry {
        self.columns.shape.geometry()
    }

    #[inline(always)]
    fn directions(&self) -> [u32; 4] {
        self.geometry().directions()
    }

    /// The cells below `cells`, of which each column has one at most.
    #[inline(always)]
    fn below(&self, cells: S::Cells) -> S::Cells {
        let cells = self.columns.splat(cells);
        (self.columns.below_lowest(cells) & self.columns.holding(cells)).0
    }

    #[inline(always)]
    fn above(&self, cell: S::Cells) -> S::Cells {
        let all = self.columns.shape.all();
        all & !(all + cell) ^ cell
    }
}

impl<C: Cells> Draft<C> {
    /// Takes `cells` for a pair, out of any Claimevens that had them as upper or lower cells.
    #[inline(always)]
    fn using(self, cells: C) -> Self {
        Self { free: self.free & !cells, claims: self.claims & !(cells | cells << 1), ..self }
    }
}

/// Each way to choose two of `cells`.
#[inline(always)]
fn pairs<C: Cells>(cells: C) -> impl Iterator<Item = (C, C)> {
    let (mut firsts, mut seconds) = (cells, cells.without_lowest());
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if seconds.is_empty() {
                firsts = firsts.without_lowest();
                seconds = firsts.without_lowest();
            }
            let pair = (firsts ^ firsts.without_lowest(), seconds ^ seconds.without_lowest());
            seconds = seconds.without_lowest();
            (!pair.1.is_empty()).then_some(pair)
        },
    )
}
