//! Tricks that work on every column at once, in each lane of a vector.

use crate::{
    game::{Cells, Shape},
    sys::simd::Lanes,
};

/// The top row and every second row below it.
#[inline(always)]
pub fn claimed_rows<S: Shape>(shape: &S) -> S::Cells {
    if shape.size().rows().is_multiple_of(2) { shape.even_rows() } else { shape.odd_rows() }
}

/// The cells with at least `count` cells above them.
#[inline(always)]
pub fn rows_under<S: Shape>(shape: &S, count: u32) -> S::Cells {
    (shape.bottom_row() << shape.size().rows().saturating_sub(count)) - shape.bottom_row()
}

/// A shape, for vectors of the type `L`.
#[derive(Clone, Copy)]
pub struct Columns<'a, S, L: Lanes> {
    pub isa: L::Isa,
    pub shape: &'a S,
}

impl<S: Shape, L: Lanes<Cells = S::Cells>> Columns<'_, S, L> {
    #[inline(always)]
    pub fn splat(&self, cells: S::Cells) -> L {
        L::splat(self.isa, cells)
    }

    /// The bit above each column.
    #[inline(always)]
    fn spare_row(&self) -> L {
        self.splat(self.shape.bottom_row() << self.shape.size().rows())
    }

    /// In each column, what lies below the lowest of `cells`; the whole column if it has none.
    #[inline(always)]
    pub fn below_lowest(&self, cells: L) -> L {
        let stops = cells | self.spare_row();
        (stops - self.splat(self.shape.bottom_row())) & !stops
    }

    /// The spare bit of each column that holds any of `cells`.
    #[inline(always)]
    fn tops(&self, cells: L) -> L {
        ((cells | self.spare_row()) - self.splat(self.shape.bottom_row())) & self.spare_row()
    }

    /// The columns that hold any of `cells`.
    #[inline(always)]
    pub fn holding(&self, cells: L) -> L {
        let tops = self.tops(cells);
        tops - (tops >> self.shape.size().rows())
    }

    /// The first of those.
    #[inline(always)]
    pub fn first_holding(&self, cells: L) -> L {
        let tops = self.tops(cells);
        let top = tops & !(tops - self.splat(S::Cells::FIRST));
        top - (top >> self.shape.size().rows())
    }

    /// The lanes with fewer than `limit` cells.
    #[inline(always)]
    pub fn has_fewer(&self, cells: L, limit: u32) -> u32 {
        // Only a difference below zero has high bits.
        ((cells.counts() - self.splat(S::Cells::from_bits(limit.into()))) >> 8).occupied_lanes()
    }
}
