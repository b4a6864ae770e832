//! The lines that cross columns, as a set with one bit for each.

use crate::game::{Cells, Shape};

/// A set of lines, which has the type of a set of cells.
pub type Lines<C> = C;

/// The lines through each cell, by its bit. A board with more lines than a set has bits leaves out the highest, so
/// these serve only to order moves.
pub struct LineMap<C>([Lines<C>; BITS + 1]);

const BITS: usize = u128::BITS as usize;

impl<C: Cells> LineMap<C> {
    pub fn new(shape: &impl Shape<Cells = C>) -> Self {
        let mut through = [C::NONE; _];
        let geometry = shape.geometry();
        let mut line = C::FIRST;
        for row in 0..shape.size().rows() {
            for step in &geometry.directions()[1..] {
                for start in (geometry.starts(shape.all(), *step) & shape.bottom_row() << row).singles() {
                    for along in 0..geometry.length() {
                        let lines = &mut through[(start.lowest_bit() + along * step) as usize];
                        *lines = *lines | line;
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
        cells.singles().fold(C::NONE, |lines, cell| lines | self.through(cell))
    }
}
