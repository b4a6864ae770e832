//! Finding lines, in one set of discs or in a vector of sets.
//!
//! A *line* is as many cells in a row as it takes to win. It is marked at its *start*, which is its lowest bit.

use super::{Bits, Connect};

/// How lines lie among the bits of a board. Everything here is inlined, so that a [`Shape`](super::Shape) with a
/// constant length pays nothing for the other lengths.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    stride: u32,
    length: u32,
}

impl Geometry {
    #[inline(always)]
    pub(super) fn new(stride: u32, connect: Connect) -> Self {
        Self { stride, length: connect.get() }
    }

    /// The cells of one line.
    #[inline(always)]
    pub fn length(self) -> u32 {
        self.length
    }

    /// Bits from a cell to the next one along a line: up, right and down, right, right and up.
    #[inline(always)]
    pub fn directions(self) -> [u32; 4] {
        [1, self.stride - 1, self.stride, self.stride + 1]
    }

    /// The starts of the lines in the direction `step` that lie wholly within `discs`.
    ///
    /// Pairs of neighbours cover a line of any length: the first two cells, the last two, and past four the third and
    /// fourth. The next two functions use the same pairs.
    #[inline(always)]
    pub fn starts<B: Bits>(self, discs: B, step: u32) -> B {
        let pairs = discs & discs >> step;
        let ends = pairs & pairs >> ((self.length - 2) * step);
        if self.length > 4 { ends & pairs >> (2 * step) } else { ends }
    }

    /// The starts of the lines in the direction `step` that hold any of `cells`, and of some that leave the board.
    #[inline(always)]
    pub fn touching<B: Bits>(self, cells: B, step: u32) -> B {
        let pairs = cells | cells >> step;
        let ends = pairs | pairs >> ((self.length - 2) * step);
        if self.length > 4 { ends | pairs >> (2 * step) } else { ends }
    }

    /// All cells of the lines that run from `starts` in the direction `step`.
    #[inline(always)]
    pub fn cells<B: Bits>(self, starts: B, step: u32) -> B {
        let pairs = starts | starts << step;
        let ends = pairs | pairs << ((self.length - 2) * step);
        if self.length > 4 { ends | pairs << (2 * step) } else { ends }
    }

    /// As [`Self::touching`], for the lines that hold at least two of `cells`.
    #[inline(always)]
    pub fn with_two<B: Bits>(self, cells: B, step: u32) -> B {
        let (mut two, mut one) = (cells & cells >> step, cells | cells >> step);
        if self.length == 4 {
            return two | two >> (2 * step) | one & one >> (2 * step);
        }
        for along in 2..self.length {
            let next = cells >> (along * step);
            (two, one) = (two | one & next, one | next);
        }
        two
    }

    /// As [`Self::touching`], for the lines that lack at most two of `cells`.
    #[inline(always)]
    pub fn lacking_two_at_most<B: Bits>(self, cells: B, step: u32) -> B {
        if self.length == 4 {
            return self.with_two(cells, step);
        }
        // Of the cells so far: all are there, at most one is missing, at most two are.
        let (mut none, mut one, mut two) = (cells & cells >> step, cells | cells >> step, cells | !cells);
        for along in 2..self.length {
            let next = cells >> (along * step);
            (none, one, two) = (none & next, one & next | none, two & next | one);
        }
        two
    }

    /// A set that is empty unless `discs` hold a line.
    #[inline(always)]
    pub fn any_line<B: Bits>(self, discs: B) -> B {
        let [up, falling, level, rising] = self.directions();
        self.starts(discs, up)
            | self.starts(discs, falling)
            | self.starts(discs, level)
            | self.starts(discs, rising)
    }

    /// Every disc that is part of a line.
    pub fn discs_in_lines<B: Bits>(self, discs: B) -> B {
        let [up, falling, level, rising] =
            self.directions().map(|step| self.cells(self.starts(discs, step), step));
        up | falling | level | rising
    }

    /// The cells where one more disc would complete a line. The caller masks out those that are taken or off the
    /// board.
    #[inline(always)]
    pub fn completing_cells<B: Bits>(self, discs: B) -> B {
        let mut on_top = discs << 1;
        for below in 2..self.length {
            on_top = on_top & discs << below;
        }
        on_top | self.crossing_cells(discs)
    }

    /// The [`Self::completing_cells`] of the lines that cross columns, which are all but the upright ones.
    #[inline(always)]
    pub fn crossing_cells<B: Bits>(self, discs: B) -> B {
        let [_, falling, level, rising] = self.directions();
        self.gaps(discs, falling) | self.gaps(discs, level) | self.gaps(discs, rising)
    }

    /// The cells with enough discs in a row before and after them in the direction `step`. For four, that is the `_` of
    /// `xxx_`, `xx_x`, `x_xx` and `_xxx`.
    #[inline(always)]
    fn gaps<B: Bits>(self, discs: B, step: u32) -> B {
        let (one_before, one_after) = (discs << step, discs >> step);
        let two_before = one_before & discs << (2 * step);
        let two_after = one_after & discs >> (2 * step);
        if self.length == 3 {
            return two_before | one_before & one_after | two_after;
        }
        if self.length == 4 {
            return two_before & (discs << (3 * step) | one_after)
                | two_after & (discs >> (3 * step) | one_before);
        }
        let (three_before, three_after) = (one_before & two_before << step, one_after & two_after >> step);
        if self.length == 5 {
            return three_before & (three_before << step | one_after)
                | two_before & two_after
                | three_after & (three_after >> step | one_before);
        }
        let (four_before, four_after) = (one_before & three_before << step, one_after & three_after >> step);
        four_before & (four_before << step | one_after)
            | three_before & two_after
            | two_before & three_after
            | four_after & (four_after >> step | one_before)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use crate::game::{
        AnyLength, Cells, Cells128, Shape, Variant,
        samples::{every_length, every_line},
    };

    #[test]
    fn bit_tricks_agree_with_counting_the_cells_of_each_line() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for rules in every_length(Variant::Classic, &["4x4", "7x6", "12x9", "9x13"]) {
            let shape = AnyLength::<Cells128>::new(rules);
            let geometry = shape.geometry();
            for _ in 0..20 {
                let discs = Cells128(random.random::<u128>() | random.random::<u128>()) & shape.all();
                let mut completing = Cells128::NONE;
                for line in every_line(rules) {
                    let start = shape.cell(line[0]);
                    let step = shape.cell(line[1]).lowest_bit() - start.lowest_bit();
                    let cells = line.iter().fold(Cells128::NONE, |cells, &cell| cells | shape.cell(cell));
                    let (held, length) = ((cells & discs).count(), geometry.length());
                    assert_eq!(geometry.cells(start, step), cells);
                    assert_eq!(geometry.starts(discs, step).meets(start), held == length);
                    assert_eq!(geometry.touching(discs, step).meets(start), held > 0);
                    assert_eq!(geometry.with_two(discs, step).meets(start), held >= 2);
                    assert_eq!(geometry.lacking_two_at_most(discs, step).meets(start), held + 2 >= length);
                    for cell in cells.singles().filter(|&cell| cells & (discs | cell) == cells) {
                        // No disc floats, so an upright line can lack only its top cell.
                        if step > 1 || !cells.meets(cell << 1) {
                            completing = completing | cell;
                        }
                    }
                }
                assert_eq!(geometry.completing_cells(discs) & shape.all(), completing, "{rules}");
            }
        }
    }
}
