//! Counting sets of cells, and asking about every column at once: the spare bit above each catches a carry or a borrow.

use crate::game::{Cells, Shape};

#[inline(always)]
fn spare_row<S: Shape>(shape: &S) -> S::Cells {
    shape.bottom_row() << shape.size().rows()
}

/// Each column from its bottom up to the lowest of `cells`, or all of it if it has none.
///
/// ```text
///  x . .      . . x
///  . x .  ->  . x x
///  x . .      x x x
/// ```
#[inline(always)]
pub fn up_to<S: Shape>(shape: &S, cells: S::Cells) -> S::Cells {
    let stops = cells | spare_row(shape);
    (stops - shape.bottom_row() ^ stops) & shape.all()
}

/// One bit for each column that holds any of `cells`.
#[inline(always)]
pub fn holding<S: Shape>(shape: &S, cells: S::Cells) -> S::Cells {
    cells + shape.all() & spare_row(shape)
}

/// Every cell of the columns that hold any of `cells`.
#[inline(always)]
pub fn whole<S: Shape>(shape: &S, cells: S::Cells) -> S::Cells {
    let marks = holding(shape, cells);
    marks - (marks >> shape.size().rows())
}

#[inline(always)]
pub fn count(cells: impl Cells) -> i32 {
    cells.count() as i32
}

#[inline(always)]
pub fn any(cells: impl Cells) -> i32 {
    i32::from(!cells.is_empty())
}

#[inline(always)]
pub fn lead<C: Cells>(own: C, other: C) -> i32 {
    count(own) - count(other)
}
