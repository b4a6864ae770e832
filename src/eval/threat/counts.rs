//! Sets of cells as the counts of terms.

use crate::game::Cells;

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
