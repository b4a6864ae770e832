//! The dimensions of a board.

use std::{fmt, str::FromStr};

use crate::sys::text::Quoted;

/// The dimensions of a board: 4 to 12 columns and 4 to 13 rows, with `columns × (rows + 1) ≤ 128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    columns: u8,
    rows: u8,
}

/// Why there is no such board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SizeError(SizeFault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum SizeFault {
    #[error("{0} is not a size; write columns x rows, such as 7x6")]
    Unreadable(Quoted),
    #[error("{0}x{1} is not allowed; a board has 4 to 12 columns and 4 to 13 rows")]
    OutOfRange(u32, u32),
    #[error("{0}x{1} is too large; {0} columns can have at most {most} rows", most = 128 / .0 - 1)]
    TooLarge(u32, u32),
}

impl Size {
    /// Seven columns and six rows.
    pub const STANDARD: Self = Self { columns: 7, rows: 6 };
    pub(super) const RETAIL: Self = Self { columns: 9, rows: 6 };
    pub(crate) const WIDEST: Self = Self { columns: 12, rows: 9 };
    pub(crate) const MAX_COLUMNS: usize = 12;

    /// A size, if the rules allow it.
    pub fn new(columns: u32, rows: u32) -> Result<Self, SizeError> {
        if !(4..=Self::MAX_COLUMNS as u32).contains(&columns) || !(4..=13).contains(&rows) {
            Err(SizeError(SizeFault::OutOfRange(columns, rows)))
        } else if columns * (rows + 1) > 128 {
            Err(SizeError(SizeFault::TooLarge(columns, rows)))
        } else {
            Ok(Self { columns: columns as u8, rows: rows as u8 })
        }
    }

    /// The width.
    pub const fn columns(self) -> u32 {
        self.columns as u32
    }

    /// The height.
    pub const fn rows(self) -> u32 {
        self.rows as u32
    }

    /// How many discs the board holds.
    pub const fn cells(self) -> u32 {
        self.columns() * self.rows()
    }

    /// The same size, given its own height, which the compiler may know.
    #[inline(always)]
    pub(super) const fn with_rows(self, rows: u32) -> Self {
        Self { rows: rows as u8, ..self }
    }

    /// Every column, from the left.
    pub fn each_column(self) -> impl DoubleEndedIterator<Item = super::Column> + Clone {
        (0..self.columns).map(super::Column::from_index)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let numbers = word.split_once(['x', 'X', '×']);
        match numbers.map(|(columns, rows)| (columns.parse(), rows.parse())) {
            Some((Ok(columns), Ok(rows))) => Self::new(columns, rows),
            _ => Err(SizeError(SizeFault::Unreadable(Quoted::new(word)))),
        }
    }
}
