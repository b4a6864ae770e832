//! How much search a position has left.

use std::ops::{Add, Sub};

/// A depth in sixteenths of a ply, since a move costs more or less of it by how likely it is to be best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(pub i32);

impl Depth {
    pub const ZERO: Self = Self(0);
    pub const PLY: Self = Self(16);

    pub const fn plies(plies: u32) -> Self {
        Self(plies as i32 * Self::PLY.0)
    }
}

impl Add for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
