//! One lane at a time, for any processor.

use std::{
    marker::PhantomData,
    ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub},
};

use super::{Isa, Lanes, PortableLanes};
use crate::sys::cells::{Bits, Cells, Cells128};

/// The instructions that every processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Isa for Portable {
    type Lanes64 = PortableLanes;
    type Lanes128 = Single<Cells128, Self>;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
        }
    }
}

/// A vector of one lane.
#[derive(Clone, Copy)]
pub struct Single<C, I>(pub C, PhantomData<I>);

macro_rules! forward {
    ($($operator:ident $method:ident($right:ty) |$b:ident| $inner:expr;)*) => {
        $(impl<C: Cells, I> $operator<$right> for Single<C, I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                Self(self.0.$method($inner), PhantomData)
            }
        })*
    };
}

forward! {
    BitAnd bitand(Self) |other| other.0;
    BitOr bitor(Self) |other| other.0;
    BitXor bitxor(Self) |other| other.0;
    Add add(Self) |other| other.0;
    Sub sub(Self) |other| other.0;
    Shl shl(u32) |bits| bits;
    Shr shr(u32) |bits| bits;
}

impl<C: Cells, I> Not for Single<C, I> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, PhantomData)
    }
}

impl<C: Cells, I: Copy> Bits for Single<C, I> {}

impl<C: Cells, I: Copy> Lanes for Single<C, I> {
    type Cells = C;
    type Isa = I;
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(_: I, cells: C) -> Self {
        Self(cells, PhantomData)
    }

    #[inline(always)]
    fn load(_: I, from: &[C]) -> Self {
        Self(from[0], PhantomData)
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
    fn where_empty(self) -> Self {
        Self(C::NONE - C::from_bits(self.0.is_empty().into()), PhantomData)
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        self.0.is_empty().into()
    }
}
