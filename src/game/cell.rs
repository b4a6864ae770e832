//! Places on the board.

use std::fmt;

use super::Size;

/// A column. It displays counted from 1, as people write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(u8);

impl Column {
    /// The column with `index` columns to its left.
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// How many columns lie to the left of this one.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The distance from the centre of the board, in half columns.
    #[inline(always)]
    pub(crate) const fn off_centre(self, size: Size) -> usize {
        (2 * self.index() + 1).abs_diff(size.columns() as usize)
    }

    /// The letter that its cells have.
    pub(crate) fn letter(self) -> char {
        char::from(b'a'.saturating_add(self.0))
    }

    /// The column in the same place counted from the right.
    pub(crate) const fn mirrored(self, size: Size) -> Self {
        Self(size.columns() as u8 - 1 - self.0)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.index() + 1).fmt(f)
    }
}

/// A cell, displayed as `a1` for the bottom left. Cells sort by column, then by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The cell's column.
    pub column: Column,
    /// How many rows lie below the cell.
    pub row: u32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column.letter(), u64::from(self.row) + 1)
    }
}
