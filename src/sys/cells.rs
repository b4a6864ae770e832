//! Sets of cells, one bit a cell. A `Shape` says which bit is which.

use super::operators;
use std::{
    fmt::Debug,
    hash::Hash,
    ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub},
};

/// The operations that bit tricks are made of. One set of cells has them, and so has a vector of sets, which
/// lets a rule be written once for both. `+` and `-` wrap.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// All ones for each set that is empty, and zeroes for the others.
    fn where_empty(self) -> Self;
}

/// One set of cells.
pub trait Cells: Bits + Debug + Default + Ord + Hash + Send + Sync + 'static {
    const NONE: Self;
    /// The set of bit 0 alone.
    const FIRST: Self;

    /// The set with the low bits of `bits`.
    fn from_bits(bits: u128) -> Self;
    fn bits(self) -> u128;
    fn count(self) -> u32;
    /// The number of the lowest bit in a set that is not empty.
    fn lowest_bit(self) -> u32;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::FIRST)
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        !self.without_lowest().is_empty()
    }

    /// Each cell as a set of its own, from the lowest bit.
    #[inline(always)]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let rest = self.without_lowest();
            let lowest = self ^ rest;
            self = rest;
            (!lowest.is_empty()).then_some(lowest)
        })
    }
}

macro_rules! cells {
    ($(#[$doc:meta])* $name:ident($word:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $word);

        operators! { [] $name:
            BitAnd bitand |a, b: Self| Self(a.0 & b.0);
            BitOr bitor |a, b: Self| Self(a.0 | b.0);
            BitXor bitxor |a, b: Self| Self(a.0 ^ b.0);
            Add add |a, b: Self| Self(a.0.wrapping_add(b.0));
            Sub sub |a, b: Self| Self(a.0.wrapping_sub(b.0));
            Shl shl |a, bits: u32| Self(a.0 << bits);
            Shr shr |a, bits: u32| Self(a.0 >> bits);
            Not not |a| Self(!a.0);
        }

        impl Bits for $name {
            #[inline(always)]
            fn where_empty(self) -> Self {
                Self(<$word>::from(self.0 == 0).wrapping_neg())
            }
        }

        impl Cells for $name {
            const NONE: Self = Self(0);
            const FIRST: Self = Self(1);

            #[inline(always)]
            fn from_bits(bits: u128) -> Self {
                Self(bits as $word)
            }

            #[inline(always)]
            fn bits(self) -> u128 {
                self.0 as u128
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.0.count_ones()
            }

            #[inline(always)]
            fn lowest_bit(self) -> u32 {
                self.0.trailing_zeros()
            }
        }
    };
}

cells! {
    /// The cells of a board that fits a machine word.
    Cells64(u64)
}
cells! {
    /// The cells of any board.
    Cells128(u128)
}
