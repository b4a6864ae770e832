//! The last five plies of a search, where most nodes are: no table, no ordering, and the last three in one go.
//!
//! These know nothing of the game's record. The side to move must not have a win at once.

use std::hint::select_unpredictable;

use super::tactics::Tactics;
use crate::{
    game::{Board, Cells, Cells64, Shape, Size},
    solver::NodeCounter,
    sys::{
        cells::Bits,
        counter::Interrupted,
        simd::{HasLanes, Isa, Lanes, Vector},
    },
};

/// How far a [`Horizon`] sees.
pub const PLIES: u32 = 5;

/// Room for every column, in whole vectors of any width.
const COLUMN_LANES: usize = Size::MAX_COLUMNS.next_multiple_of(8);

pub struct Horizon<S: Shape, I> {
    shape: S,
    isa: I,
    /// The cells of each column, then empty sets.
    columns: [S::Cells; COLUMN_LANES],
    /// The columns from the centre outwards, in pairs.
    rings: [S::Cells; Size::MAX_COLUMNS / 2],
}

impl<S: Shape<Cells: HasLanes>, I: Isa> Horizon<S, I> {
    pub fn new(shape: S, isa: I) -> Self {
        let (columns, rings) = Default::default();
        let mut horizon = Self { shape, isa, columns, rings };
        for column in shape.size().each_column() {
            horizon.columns[column.index()] = shape.column(column);
            let ring = &mut horizon.rings[column.off_centre(shape.size()) / 2];
            *ring = *ring | shape.column(column);
        }
        horizon
    }

    /// Whether the side to move wins within `plies` if that is odd, or survives them if it is even.
    #[inline(always)]
    pub fn succeeds(
        &self,
        board: Board<S::Cells>,
        plies: u32,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interrupted> {
        match plies {
            2 => counter.count().map(|()| self.survives_two(board)),
            3 => Ok(self.win_in_three(board, counter)?.is_some()),
            4 => self.survives_four(board, counter),
            _ => self.wins_in_five(board, counter),
        }
    }

    #[inline(always)]
    fn wins_in_five(&self, board: Board<S::Cells>, counter: &mut NodeCounter) -> Result<bool, Interrupted> {
        counter.count()?;
        let tactics = Tactics::of(&self.shape);
        for cell in tactics.safe_drops(board).singles() {
            if !self.survives_four(board.dropped(cell), counter)? {
                return Ok(true);
            }
        }
        for foot in board.poppable(&self.shape).singles() {
            if let Some(next) = tactics.safe_pop(board, foot)
                && !self.survives_four(next, counter)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn survives_four(&self, board: Board<S::Cells>, counter: &mut NodeCounter) -> Result<bool, Interrupted> {
        counter.count()?;
        let tactics = Tactics::of(&self.shape);
        let (mut drops, mut danger) = (tactics.safe_drops(board), S::Cells::NONE);
        while let Some(cell) = self.first_choice(drops, danger) {
            let Some(column) = self.win_in_three(board.dropped(cell), counter)? else { return Ok(true) };
            (drops, danger) = (drops ^ cell, column);
        }
        for foot in board.poppable(&self.shape).singles() {
            if let Some(next) = tactics.safe_pop(board, foot)
                && self.win_in_three(next, counter)?.is_none()
            {
                return Ok(true);
            }
        }
        Ok(board.is_full(&self.shape))
    }

    /// The drop in the column where the last try was beaten, or else the most central.
    #[inline(always)]
    fn first_choice(&self, drops: S::Cells, danger: S::Cells) -> Option<S::Cells> {
        let mut choice = drops;
        let rings = &self.rings[..self.shape.size().columns().div_ceil(2) as usize];
        for &better in rings.iter().rev().chain([&danger]) {
            choice = select_unpredictable(drops.meets(better), drops & better, choice);
        }
        choice.singles().next()
    }

    /// The column of a move that wins in three.
    #[inline(always)]
    fn win_in_three(
        &self,
        board: Board<S::Cells>,
        counter: &mut NodeCounter,
    ) -> Result<Option<S::Cells>, Interrupted> {
        counter.count()?;
        // A function of its own, since there are many callers.
        let column = self.isa.run(
            #[inline(always)]
            || self.column_that_wins_in_three(board),
        );
        Ok((!column.is_empty()).then_some(column))
    }

    #[inline(always)]
    fn column_that_wins_in_three(&self, board: Board<S::Cells>) -> S::Cells {
        let tactics = Tactics::of(&self.shape);
        let (drops, pops) = self.moves_that_leave_no_safe_drop(board);
        for column in drops.singles() {
            let column = self.columns[column.lowest_bit() as usize];
            let next = board.dropped(tactics.playable(board) & column);
            if tactics.wins_at_once(next).is_empty() && !self.escapes_without_a_drop(next) {
                return column;
            }
        }
        for column in pops.singles() {
            let column = self.columns[column.lowest_bit() as usize];
            if let Some(next) = tactics.safe_pop(board, tactics.bottom_row & column)
                && !self.escapes_without_a_drop(next)
            {
                return column;
            }
        }
        S::Cells::NONE
    }

    /// The only drops and pops that could win in three, as a bit for each column. Mostly there are none.
    #[inline(always)]
    fn moves_that_leave_no_safe_drop(&self, board: Board<S::Cells>) -> (Cells64, Cells64) {
        let isa = self.isa;
        let lanes = Tactics::of(&self.shape).in_lanes::<Vector<S::Cells, I>>(isa);
        let boards =
            Board { mover: Lanes::splat(isa, board.mover), opponent: Lanes::splat(isa, board.opponent) };
        let (playable, feet) = (lanes.playable(boards), boards.mover & lanes.bottom_row);
        let (mut drops, mut pops) = (0, 0);
        for first in (0..self.shape.size().columns() as usize).step_by(Vector::<S::Cells, I>::COUNT) {
            let columns = Vector::<S::Cells, I>::load(isa, &self.columns[first..]);
            let dropped = Board { mover: boards.opponent, opponent: boards.mover | playable & columns };
            drops |= (lanes.safe_drops(dropped) | (playable & columns).where_empty()).empty_lanes() << first;
            // Skipping pays for one column; for several, the branch is too hard to predict.
            if Vector::<S::Cells, I>::COUNT == 1 && (feet & columns).empty_lanes() == 1 {
                continue;
            }
            let popped = boards.fallen(columns);
            pops |= (lanes.safe_drops(popped) | (feet & columns).where_empty()).empty_lanes() << first;
        }
        (Cells64(drops.into()), Cells64(pops.into()))
    }

    #[inline(always)]
    fn survives_two(&self, board: Board<S::Cells>) -> bool {
        !Tactics::of(&self.shape).safe_drops(board).is_empty() || self.escapes_without_a_drop(board)
    }

    #[inline(always)]
    fn escapes_without_a_drop(&self, board: Board<S::Cells>) -> bool {
        for foot in board.poppable(&self.shape).singles() {
            if Tactics::of(&self.shape).safe_pop(board, foot).is_some() {
                return true;
            }
        }
        board.is_full(&self.shape)
    }
}
