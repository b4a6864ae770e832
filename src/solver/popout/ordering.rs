//! Which move to try first.

use super::{score::PlyScore, tactics::Tactics};
use crate::{
    game::{Bits, Board, Cells, Geometry, MoveList, Shape},
    solver::terms::{Priority, terms},
    sys::simd::{HasLanes, Isa, Lanes, Vector},
};

terms! {
    situations: 2,
    /// The other side's drops that do not lose at once.
    safe_replies: 6,
    /// Whether it has one of them at most.
    forces_a_reply: 30,
    /// Whether it has none.
    leaves_no_drop: 30,
    /// Its discs in the bottom row.
    pops_offered: 8,
    threats: 12,
    /// The cells where the side would make a threat.
    threat_makers: 3,
    playable_threat_makers: 5,
    other_threat_makers: 2,
    pop: 20,
    /// The other side's lines that a drop spoils.
    lines_spoilt: 3,
    /// The rows below a drop.
    height: 5,
    /// How often the move has worked elsewhere, from -1 to 1.
    history: 25,
}

/// How many of the terms count a set of cells.
const COUNTED: usize = 6;
const CERTAIN: i32 = 4096;

/// Ranks moves by the boards that they lead to, and by how they have fared elsewhere.
pub struct Ordering<'a, S: Shape, I> {
    /// For a side that has to hold out, and for one that has to win.
    weights: &'a Weights,
    shape: S,
    isa: I,
    /// The boards to rank, laid out for loading into lanes.
    staged: Board<[S::Cells; MoveList::CAPACITY]>,
    /// From `-CERTAIN` for a move that never works to `CERTAIN`; by [`Self::history_index`].
    history: [i32; 4 * u128::BITS as usize],
}

impl<'a, S: Shape<Cells: HasLanes>, I: Isa> Ordering<'a, S, I> {
    pub fn new(shape: S, isa: I, weights: &'a Weights) -> Self {
        Self { weights, shape, isa, staged: Board::default(), history: [0; _] }
    }

    /// Sets the board after move number `index`, for [`Self::rank`].
    #[inline(always)]
    pub fn stage(&mut self, index: usize, next: Board<S::Cells>) {
        (self.staged.mover[index], self.staged.opponent[index]) = (next.mover, next.opponent);
    }

    /// Tells `assign` the number and the rank of each of the first `count` staged moves from `board`.
    #[inline(always)]
    pub fn rank(
        &self,
        board: Board<S::Cells>,
        target: PlyScore,
        count: usize,
        mut assign: impl FnMut(usize, i32),
    ) {
        let weights = &self.weights.0[usize::from(target.is_win())];
        let (isa, width) = (self.isa, Vector::<S::Cells, I>::COUNT);
        let lanes = Tactics::of(&self.shape).in_lanes::<Vector<S::Cells, I>>(isa);
        for first in (0..count).step_by(width) {
            let boards = Board {
                mover: Lanes::load(isa, &self.staged.mover[first..]),
                opponent: Lanes::load(isa, &self.staged.opponent[first..]),
            };
            let mut sets = [[S::Cells::NONE; 8]; COUNTED];
            for (cells, set) in counted_cells(&lanes, boards).into_iter().zip(&mut sets) {
                cells.store(set);
            }
            for index in first..count.min(first + width) {
                let mut counts = [0; COUNTED];
                // Neither `zip` nor `array::from_fn` is inlined here.
                for term in 0..COUNTED {
                    counts[term] = sets[term][index - first].count();
                }
                let occupied = self.staged.mover[index] | self.staged.opponent[index];
                let cell = board.occupied() ^ occupied;
                assign(index, self.priority(weights, counts, board, cell, target));
            }
        }
    }

    /// `counts` are those of the [`counted_cells`], and `cell` is the one that the move fills or empties.
    #[inline(always)]
    fn priority(
        &self,
        weights: &Terms<Priority>,
        counts: [u32; COUNTED],
        board: Board<S::Cells>,
        cell: S::Cells,
        target: PlyScore,
    ) -> Priority {
        let [safe_replies, pops_offered, threats, threat_makers, playable_threat_makers, other_threat_makers] =
            counts;
        let is_pop = cell.meets(board.occupied());
        let (lines_spoilt, height) = if is_pop {
            (0, 0)
        } else {
            (
                lines_through(cell, self.shape.all() ^ board.mover, self.shape.geometry()),
                self.shape.locate(cell).row,
            )
        };
        let past = weights.history * self.history[Self::history_index(board, cell, target)] / CERTAIN;
        past + weights.weigh(Terms {
            safe_replies,
            forces_a_reply: (safe_replies <= 1).into(),
            leaves_no_drop: (safe_replies == 0).into(),
            pops_offered,
            threats,
            threat_makers,
            playable_threat_makers,
            other_threat_makers,
            pop: is_pop.into(),
            lines_spoilt,
            height,
            // It is a fraction, and so is weighed apart.
            history: 0,
        })
    }

    /// Notes whether the move to `next` reached `target`. A deeper search weighs more.
    #[inline(always)]
    pub fn learn(&mut self, board: Board<S::Cells>, next: Board<S::Cells>, target: PlyScore, worked: bool) {
        let past = &mut self.history[Self::history_index(board, board.occupied() ^ next.occupied(), target)];
        let outcome = if worked { CERTAIN } else { -CERTAIN };
        *past += (outcome - *past) * target.plies() as i32 / 256;
    }

    #[inline(always)]
    fn history_index(board: Board<S::Cells>, cell: S::Cells, target: PlyScore) -> usize {
        let is_pop = cell.meets(board.occupied());
        4 * (cell.lowest_bit() % u128::BITS) as usize + 2 * usize::from(is_pop) + usize::from(target.is_win())
    }
}

/// The sets whose sizes rate the move that led to `board`.
#[inline(always)]
fn counted_cells<B: Bits>(tactics: &Tactics<B>, board: Board<B>) -> [B; COUNTED] {
    let (own, other) = (board.opponent, board.mover);
    let empty = tactics.all ^ (own | other);
    let own_makers = threat_makers(own, empty, tactics.geometry);
    [
        tactics.safe_drops(board),
        other & tactics.bottom_row,
        tactics.geometry.completing_cells(own) & empty,
        own_makers,
        own_makers & tactics.playable(board),
        threat_makers(other, empty, tactics.geometry),
    ]
}

/// The cells where one more of `discs` would make a threat.
#[inline(always)]
fn threat_makers<B: Bits>(discs: B, empty: B, geometry: Geometry) -> B {
    let [up, falling, level, rising] = geometry.directions();
    let open = discs | empty;
    empty
        & (nearly_threats(geometry, discs, open, up)
            | nearly_threats(geometry, discs, open, falling)
            | nearly_threats(geometry, discs, open, level)
            | nearly_threats(geometry, discs, open, rising))
}

/// The cells of the lines within `open`, in the direction `step`, that lack at most two of `discs`.
#[inline(always)]
fn nearly_threats<B: Bits>(geometry: Geometry, discs: B, open: B, step: u32) -> B {
    geometry.cells(geometry.starts(open, step) & geometry.lacking_two_at_most(discs, step), step)
}

/// How many lines within `open` pass through `cell`.
#[inline(always)]
fn lines_through<C: Cells>(cell: C, open: C, geometry: Geometry) -> u32 {
    let mut lines = 0;
    for step in geometry.directions() {
        lines += (geometry.starts(open, step) & geometry.touching(cell, step)).count();
    }
    lines
}
