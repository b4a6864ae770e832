//! Which move to try first.

use super::{
    score::PlyScore,
    tactics::{Sets, Tactics, Word},
};
use crate::{
    game::{Bits, Board, Cells, MoveList, Shape, completing_cells, directions, four_starts},
    solve::lanes::{Isa, Lanes, Vector},
};

/// What each feature of a move adds to its rank. They were fitted to the nodes spent on random openings.
struct Weights {
    /// For each cell of each of the [`counted_cells`].
    cells: [i32; COUNTED],
    /// When the other side is left one safe drop at most, and again when it is left none.
    forcing: [i32; 2],
    pop: i32,
    /// For each line of the other side's that a drop spoils.
    spoilt_line: i32,
    /// For each row below a drop.
    height: i32,
    /// For a move that has always worked so far.
    history: i32,
}

const ATTACK: Weights = Weights {
    cells: [-24, -16, 57, 12, 8, -1],
    forcing: [106, 171],
    pop: -86,
    spoilt_line: -2,
    height: -14,
    history: 185,
};
const DEFENCE: Weights = Weights {
    cells: [-27, -52, 92, 13, 34, -6],
    forcing: [328, 201],
    pop: -113,
    spoilt_line: 12,
    height: -38,
    history: 106,
};

const COUNTED: usize = 6;
const CERTAIN: i32 = 4096;

/// Ranks moves by the boards that they lead to, and by how they have fared elsewhere.
pub struct Ordering<S: Shape, I> {
    shape: S,
    isa: I,
    /// The boards to rank, laid out for loading into lanes.
    staged: Board<[S::Cells; MoveList::CAPACITY]>,
    /// From `-CERTAIN` for a move that never works to `CERTAIN`; by [`Self::history_index`].
    history: [i32; 4 * u128::BITS as usize],
}

impl<S: Shape<Cells: Word>, I: Isa> Ordering<S, I> {
    pub fn new(shape: S, isa: I) -> Self {
        Self { shape, isa, staged: Board::default(), history: [0; _] }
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
        let weights = if target.is_win() { &ATTACK } else { &DEFENCE };
        let (isa, width) = (self.isa, Vector::<S, I>::COUNT);
        let lanes = Tactics::of(&self.shape).in_lanes::<Vector<S, I>>(isa);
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
                let counts = std::array::from_fn(
                    #[inline(always)]
                    |term| sets[term][index - first].count() as i32,
                );
                let occupied = self.staged.mover[index] | self.staged.opponent[index];
                let cell = board.occupied() ^ occupied;
                assign(index, weights.of_result(counts) + self.rank_of_cell(weights, board, cell, target));
            }
        }
    }

    /// The part of a rank that comes from the `cell` that the move fills or empties.
    #[inline(always)]
    fn rank_of_cell(
        &self,
        weights: &Weights,
        board: Board<S::Cells>,
        cell: S::Cells,
        target: PlyScore,
    ) -> i32 {
        let past = weights.history * self.history[Self::history_index(board, cell, target)] / CERTAIN;
        if cell.meets(board.occupied()) {
            return past + weights.pop;
        }
        let spoilt = lines_through(cell, self.shape.all() ^ board.mover, self.shape.stride());
        past + weights.spoilt_line * spoilt as i32 + weights.height * self.shape.locate(cell).row as i32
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

impl Weights {
    #[inline(always)]
    fn of_result(&self, counts: [i32; COUNTED]) -> i32 {
        let safe_drops = counts[0];
        let forcing =
            self.forcing[0] * i32::from(safe_drops <= 1) + self.forcing[1] * i32::from(safe_drops == 0);
        counts.iter().zip(self.cells).fold(forcing, |rank, (count, weight)| rank + count * weight)
    }
}

/// The sets whose sizes rate the move that led to `board`.
#[inline(always)]
fn counted_cells<B: Sets>(tactics: &Tactics<B>, board: Board<B>) -> [B; COUNTED] {
    let (own, other) = (board.opponent, board.mover);
    let empty = tactics.all ^ (own | other);
    let own_makers = threat_makers(own, empty, tactics.stride);
    [
        tactics.safe_drops(board),
        other & tactics.bottom_row,
        completing_cells(own, tactics.stride) & empty,
        own_makers,
        own_makers & tactics.playable(board),
        threat_makers(other, empty, tactics.stride),
    ]
}

/// The cells where one more of `discs` would make a threat.
#[inline(always)]
fn threat_makers<B: Bits>(discs: B, empty: B, stride: u32) -> B {
    let [up, falling, level, rising] = directions(stride);
    let open = discs | empty;
    empty
        & (half_full(discs, open, up)
            | half_full(discs, open, falling)
            | half_full(discs, open, level)
            | half_full(discs, open, rising))
}

/// The cells of the lines within `open`, in the direction `step`, that hold at least two of `discs`.
#[inline(always)]
fn half_full<B: Bits>(discs: B, open: B, step: u32) -> B {
    let (both, either) = (discs & discs >> step, discs | discs >> step);
    let starts = four_starts(open, step) & (both | both >> (2 * step) | either & either >> (2 * step));
    let halves = starts | starts << step;
    halves | halves << (2 * step)
}

/// How many lines of four within `open` pass through `cell`.
#[inline(always)]
fn lines_through<C: Cells>(cell: C, open: C, stride: u32) -> u32 {
    let mut lines = 0;
    for step in directions(stride) {
        let near = cell | cell >> step;
        lines += (four_starts(open, step) & (near | near >> (2 * step))).count();
    }
    lines
}
