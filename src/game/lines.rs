//! Finding lines of four, in one set of discs or in a vector of sets.

use super::Bits;

/// Bits from a cell to the next one along a line: up, right and down, right, right and up.
#[inline(always)]
pub fn directions(stride: u32) -> [u32; 4] {
    [1, stride - 1, stride, stride + 1]
}

/// The lowest bit of each four that runs in the direction `step`.
#[inline(always)]
pub fn four_starts<B: Bits>(discs: B, step: u32) -> B {
    let pairs = discs & discs >> step;
    pairs & pairs >> (2 * step)
}

/// A set that is empty unless `discs` hold a four.
#[inline(always)]
pub fn any_four<B: Bits>(discs: B, stride: u32) -> B {
    let [up, falling, level, rising] = directions(stride);
    four_starts(discs, up)
        | four_starts(discs, falling)
        | four_starts(discs, level)
        | four_starts(discs, rising)
}

/// All four cells of the lines that run from `starts` in the direction `step`.
#[inline(always)]
pub fn line_cells<B: Bits>(starts: B, step: u32) -> B {
    let halves = starts | starts << step;
    halves | halves << (2 * step)
}

/// Every disc that is part of a four.
pub fn four_cells<B: Bits>(discs: B, stride: u32) -> B {
    let [up, falling, level, rising] =
        directions(stride).map(|step| line_cells(four_starts(discs, step), step));
    up | falling | level | rising
}

/// The cells where one more disc would make four. The caller masks out those that are taken or off the board.
#[inline(always)]
pub fn completing_cells<B: Bits>(discs: B, stride: u32) -> B {
    let on_top_of_three = discs << 1 & discs << 2 & discs << 3;
    on_top_of_three | crossing_cells(discs, stride)
}

/// The [`completing_cells`] of the lines that cross columns, which are all but the upright ones.
#[inline(always)]
pub fn crossing_cells<B: Bits>(discs: B, stride: u32) -> B {
    let [_, falling, level, rising] = directions(stride);
    gaps(discs, falling) | gaps(discs, level) | gaps(discs, rising)
}

/// The `_` of `xxx_`, `xx_x`, `x_xx` and `_xxx` in the direction `step`.
#[inline(always)]
fn gaps<B: Bits>(discs: B, step: u32) -> B {
    let (one_before, one_after) = (discs << step, discs >> step);
    let two_before = one_before & discs << (2 * step);
    let two_after = one_after & discs >> (2 * step);
    two_before & (discs << (3 * step) | one_after) | two_after & (discs >> (3 * step) | one_before)
}
