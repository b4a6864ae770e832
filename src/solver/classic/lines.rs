//! The lines that cross columns, as a set with one bit for each.

use std::ops::{BitAnd, BitOr, Not};

use crate::game::{Cells, Shape};

#[derive(Clone, Copy, Debug, Default)]
pub struct Lines<C>(C);

impl<C: Cells> Lines<C> {
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.count()
    }
}

impl<C: Cells> BitAnd for Lines<C> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<C: Cells> BitOr for Lines<C> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<C: Cells> Not for Lines<C> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The lines through each cell, by its bit. A board with more lines than a set has bits leaves out the highest, so
/// these serve only to order moves.
pub struct LineMap<C>([Lines<C>; BITS + 1]);

const BITS: usize = u128::BITS as usize;

impl<C: Cells> LineMap<C> {
    pub fn new(shape: &impl Shape<Cells = C>) -> Self {
        let mut through = [Lines(C::NONE); _];
        let geometry = shape.geometry();
        let mut line = C::FIRST;
        for row in 0..shape.size().rows() {
            for step in &geometry.directions()[1..] {
                for start in (geometry.starts(shape.all(), *step) & shape.bottom_row() << row).singles() {
                    for along in 0..geometry.length() {
                        let lines = &mut through[(start.lowest_bit() + along * step) as usize];
                        *lines = *lines | Lines(line);
                    }
                    line = line << 1;
                }
            }
        }
        Self(through)
    }

    #[inline(always)]
    pub fn through(&self, cell: C) -> Lines<C> {
        self.through_and_above(cell).0
    }

    /// The lines through a cell, and those through the one above it.
    #[inline(always)]
    pub fn through_and_above(&self, cell: C) -> (Lines<C>, Lines<C>) {
        let bit = cell.lowest_bit() as usize % BITS;
        (self.0[bit], self.0[bit + 1])
    }

    pub fn through_any(&self, cells: C) -> Lines<C> {
        cells.singles().fold(Lines::default(), |lines, cell| lines | self.through(cell))
    }
}
