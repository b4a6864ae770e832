//! What wins or loses at once in PopOut, for one board or for a vector of them.

use crate::{
    game::{Bits, Board, Cells, Geometry, Shape},
    sys::simd::Lanes,
};

/// The shape of a board, in the type that its tactics are worked out in.
#[derive(Clone, Copy)]
pub struct Tactics<B> {
    pub all: B,
    pub bottom_row: B,
    first_cell: B,
    rows: u32,
    pub geometry: Geometry,
}

impl<B: Bits> Tactics<B> {
    #[inline(always)]
    pub fn playable(&self, board: Board<B>) -> B {
        ((board.mover | board.opponent) + self.bottom_row) & self.all
    }

    /// The whole columns that the owner of `discs` could pop.
    #[inline(always)]
    pub fn poppable_columns(&self, discs: B) -> B {
        let feet = discs & self.bottom_row;
        (feet << self.rows) - feet
    }

    /// The cells where one of `discs` would complete a line by falling from the cell above. A line that is not upright
    /// has one cell in each column, so one pop moves only that disc of it.
    #[inline(always)]
    pub fn falling_wins(&self, discs: B) -> B {
        self.geometry.crossing_cells(discs) & discs >> 1
    }

    /// The cells, of drops or of pops, where `discs` would complete a line on their owner's turn.
    #[inline(always)]
    fn winning_cells(&self, discs: B, playable: B) -> B {
        self.geometry.completing_cells(discs) & playable
            | self.falling_wins(discs) & self.poppable_columns(discs)
    }

    /// A set that is empty unless the side to move can win with this move.
    #[inline(always)]
    pub fn wins_at_once(&self, board: Board<B>) -> B {
        self.winning_cells(board.mover, self.playable(board))
    }

    /// The drops after which the other side cannot win at once. No drop stops a winning pop.
    #[inline(always)]
    pub fn safe_drops(&self, board: Board<B>) -> B {
        let playable = self.playable(board);
        let urgent = self.winning_cells(board.opponent, playable);
        let at_most_one = (urgent & (urgent - self.first_cell)).where_empty();
        let under_threats = (self.geometry.completing_cells(board.opponent) & self.all) >> 1;
        playable & !under_threats & (urgent | urgent.where_empty()) & at_most_one
    }
}

impl<C: Cells> Tactics<C> {
    #[inline(always)]
    pub fn of(shape: &impl Shape<Cells = C>) -> Self {
        let (rows, geometry) = (shape.size().rows(), shape.geometry());
        Self { all: shape.all(), bottom_row: shape.bottom_row(), first_cell: C::FIRST, rows, geometry }
    }

    #[inline(always)]
    pub fn in_lanes<L: Lanes<Cells = C, Isa: Copy>>(&self, isa: L::Isa) -> Tactics<L> {
        Tactics {
            all: L::splat(isa, self.all),
            bottom_row: L::splat(isa, self.bottom_row),
            first_cell: L::splat(isa, self.first_cell),
            rows: self.rows,
            geometry: self.geometry,
        }
    }

    /// The board after the pop of `foot`, unless that completes a line for the other side or lets it win at once. The side to move
    /// must not have a winning pop.
    #[inline(always)]
    pub fn safe_pop(&self, board: Board<C>, foot: C) -> Option<Board<C>> {
        let column = self.poppable_columns(foot);
        let next = board.fallen(column);
        (!self.falling_wins(board.opponent).meets(column) && self.wins_at_once(next).is_empty())
            .then_some(next)
    }
}
