//! One lane at a time, for any processor.

use std::marker::PhantomData;

use super::{Isa, Lanes, PortableChannels, PortableLanes};
use crate::sys::{
    cells::{Bits, Cells, Cells128},
    operators,
};

/// The instructions that every processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Isa for Portable {
    type Channels = PortableChannels;
    type Lanes64 = PortableLanes;
    type Lanes128 = Single<Cells128, Self>;
}

/// A vector of one lane.
#[derive(Clone, Copy)]
pub struct Single<C, I>(pub C, PhantomData<I>);

operators! { [C: Cells, I] Single<C, I>:
    BitAnd bitand |a, b: Self| Self(a.0 & b.0, PhantomData);
    BitOr bitor |a, b: Self| Self(a.0 | b.0, PhantomData);
    BitXor bitxor |a, b: Self| Self(a.0 ^ b.0, PhantomData);
    Add add |a, b: Self| Self(a.0 + b.0, PhantomData);
    Sub sub |a, b: Self| Self(a.0 - b.0, PhantomData);
    Shl shl |a, bits: u32| Self(a.0 << bits, PhantomData);
    Shr shr |a, bits: u32| Self(a.0 >> bits, PhantomData);
    Not not |a| Self(!a.0, PhantomData);
}

impl<C: Cells, I: Copy> Bits for Single<C, I> {
    #[inline(always)]
    fn where_empty(self) -> Self {
        Self(self.0.where_empty(), PhantomData)
    }
}

impl<C: Cells, I: Copy> Lanes for Single<C, I> {
    type Cells = C;
    type Isa = I;
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(_: I, cells: C) -> Self {
        Self(cells, PhantomData)
    }

    #[inline(always)]
    fn gather(_: I, mut next: impl FnMut() -> C) -> Self {
        Self(next(), PhantomData)
    }

    #[inline(always)]
    fn counts(self) -> Self {
        Self(C::from_bits(self.0.count().into()), PhantomData)
    }

    #[inline(always)]
    fn store(self, to: &mut [C]) {
        to[0] = self.0;
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        self.0.is_empty().into()
    }
}
