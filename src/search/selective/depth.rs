//! How much search a position has left.

use crate::sys::operators;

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

operators! { [] Depth:
    Add add |a, b: Self| Self(a.0 + b.0);
    Sub sub |a, b: Self| Self(a.0 - b.0);
}
