//! The last five plies before a target, where a third of all nodes are: no table, no plans and no weights.
//!
//! It is plain minimax over safe drops, so it leaves nothing out. The side to move has no win at once, and
//!
//! - wins in three if some drop leaves the other side no safe one;
//! - lasts four plies if after some drop the other side does not win in three;
//! - wins in five if after some drop the other side does not last four.
//!
//! Drops that force the reply come first: they lead to the fewest positions, and use up the attacker's moves.

use std::hint::select_unpredictable;

use super::node::ChildBatch;
use crate::{
    game::{Board, Cells, Column, Shape},
    solver::NodeCounter,
    sys::simd::{HasLanes, Isa, Lanes, Vector},
};

/// How far a [`Horizon`] sees.
pub const PLIES: u32 = 5;

/// `N` is the number of columns, rounded up to whole vectors.
pub struct Horizon<S: Shape, I, const N: usize> {
    shape: S,
    isa: I,
    /// The columns from the centre, or just left of it, rightwards.
    from_centre: S::Cells,
    /// The quiet drop that last worked with four plies to go, and with five.
    killers: [S::Cells; 2],
}

impl<S: Shape<Cells: HasLanes>, I: Isa, const N: usize> Horizon<S, I, N> {
    pub fn new(shape: S, isa: I) -> Self {
        let left_of_centre = shape.column(Column::from_index((shape.size().columns() / 2 - 1) as u8));
        let from_centre = !((left_of_centre - S::Cells::FIRST) & !left_of_centre);
        Self { shape, isa, from_centre, killers: [S::Cells::NONE; 2] }
    }

    /// One of the `safe` drops that wins within `plies` if that is odd, or lasts them if it is even; or none. The board
    /// must have room for that many.
    #[inline(always)]
    pub fn search(
        &mut self,
        board: Board<S::Cells>,
        safe: S::Cells,
        plies: u32,
        counter: &mut NodeCounter,
    ) -> S::Cells {
        match plies {
            5 => self.minimax::<5>(board, safe, counter),
            4 => self.last_four(board, safe, counter),
            _ => self.win_in_three(board, safe),
        }
    }

    #[inline(always)]
    fn last_four(&mut self, board: Board<S::Cells>, safe: S::Cells, counter: &mut NodeCounter) -> S::Cells {
        self.isa.run(
            #[inline(always)]
            || self.minimax::<4>(board, safe, counter),
        )
    }

    #[inline(always)]
    fn win_in_three(&self, board: Board<S::Cells>, mut safe: S::Cells) -> S::Cells {
        loop {
            let batch = ChildBatch::<Vector<S::Cells, I>>::take(self.isa, &self.shape, board, &mut safe);
            let lanes = batch.winning_lanes();
            if lanes != 0 {
                return batch.disc.lane(lanes.trailing_zeros() as usize);
            }
            if safe.is_empty() {
                return S::Cells::NONE;
            }
        }
    }

    #[inline(always)]
    fn minimax<const PLIES: usize>(
        &mut self,
        board: Board<S::Cells>,
        safe: S::Cells,
        counter: &mut NodeCounter,
    ) -> S::Cells {
        let (mut discs, mut replies) = ([S::Cells::NONE; N], [S::Cells::NONE; N]);
        let (mut drops, mut forcing) = (safe, 0);
        for first in (0..N).step_by(Vector::<S::Cells, I>::COUNT) {
            let batch = ChildBatch::<Vector<S::Cells, I>>::take(self.isa, &self.shape, board, &mut drops);
            batch.disc.store(&mut discs[first..]);
            batch.replies.store(&mut replies[first..]);
            let lanes = batch.winning_lanes();
            if lanes != 0 {
                return discs[(first + lanes.trailing_zeros() as usize) % N];
            }
            let second_replies = batch.replies & (batch.replies - Lanes::splat(self.isa, S::Cells::FIRST));
            forcing |= (second_replies.empty_lanes() & batch.disc.occupied_lanes()) << first;
            if drops.is_empty() {
                break;
            }
        }

        let mut quiet = safe;
        while forcing != 0 {
            let child = forcing.trailing_zeros() as usize % N;
            if self.refutation::<PLIES>(board.dropped(discs[child]), replies[child], counter).is_empty() {
                return discs[child];
            }
            (forcing, quiet) = (forcing & (forcing - 1), quiet ^ discs[child]);
        }
        // After a failure, the cell that the other side succeeded with is the likeliest.
        let mut likeliest = self.killers[PLIES % 2];
        while !quiet.is_empty() {
            let choice = narrowed(narrowed(quiet, likeliest), self.from_centre);
            let disc = choice ^ choice.without_lowest();
            let child = (safe & (disc - S::Cells::FIRST)).count() as usize % N;
            likeliest = self.refutation::<PLIES>(board.dropped(disc), replies[child], counter);
            if likeliest.is_empty() {
                self.killers[PLIES % 2] = disc;
                return disc;
            }
            quiet = quiet ^ disc;
        }
        S::Cells::NONE
    }

    /// The search one ply further on than `PLIES`. A win in three is a test, and is not counted as a node.
    #[inline(always)]
    fn refutation<const PLIES: usize>(
        &mut self,
        board: Board<S::Cells>,
        safe: S::Cells,
        counter: &mut NodeCounter,
    ) -> S::Cells {
        if const { PLIES == 4 } {
            return self.win_in_three(board, safe);
        }
        counter.add_one();
        self.last_four(board, safe, counter)
    }
}

/// Those of `cells` that are `preferred`, unless none is.
#[inline(always)]
fn narrowed<C: Cells>(cells: C, preferred: C) -> C {
    select_unpredictable(cells.meets(preferred), cells & preferred, cells)
}
