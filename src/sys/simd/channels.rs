//! Vectors of small numbers, for the network. Every instruction set computes the same results to the last bit.

use super::Portable;

/// Thirty-two channels in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; Block::WIDTH]);

impl Block {
    pub const WIDTH: usize = 32;
}

/// Thirty-two channels in registers.
pub trait Channels: Copy {
    /// What proves that the processor can run this type.
    type Isa: Copy;

    fn load(isa: Self::Isa, block: &Block) -> Self;
    fn splat(isa: Self::Isa, value: i16) -> Self;
    fn store(self) -> Block;
    /// The sum, which saturates.
    fn plus(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// `self × fraction / 32768`, rounded. A channel must not be `i16::MIN` in both.
    fn times(self, fraction: Self) -> Self;
    /// `self × 32`, which must fit.
    fn times_32(self) -> Self;
    /// Bit `i` says whether channel `i` is above zero.
    fn positive(self) -> u32;
}

impl Block {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for channel in 0..Self::WIDTH {
            self.0[channel] = combine(self.0[channel], other.0[channel]);
        }
        self
    }
}

impl Channels for Block {
    type Isa = Portable;

    #[inline(always)]
    fn load(_: Portable, block: &Block) -> Self {
        *block
    }

    #[inline(always)]
    fn splat(_: Portable, value: i16) -> Self {
        Self([value; Self::WIDTH])
    }

    #[inline(always)]
    fn store(self) -> Block {
        self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, i16::saturating_add)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, i16::max)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, i16::min)
    }

    #[inline(always)]
    fn times(self, fraction: Self) -> Self {
        self.zip(fraction, |a, b| (i32::from(a) * i32::from(b) + 0x4000 >> 15) as i16)
    }

    #[inline(always)]
    fn times_32(self) -> Self {
        self.zip(self, |a, _| a << 5)
    }

    #[inline(always)]
    fn positive(self) -> u32 {
        (0..Self::WIDTH).fold(0, |bits, channel| bits | u32::from(self.0[channel] > 0) << channel)
    }
}

/// The methods of [`Channels`] for an array of registers with these indices, from one intrinsic for each.
#[allow(unused_macros, reason = "some targets have no vectors")]
macro_rules! each_part {
    (
        $register:ty; [$($index:tt)*],
        splat: $splat:ident, plus: $plus:ident, max: $max:ident, min: $min:ident, times: $times:ident,
        times_32: |$part:ident| $times_32:expr, positive: |$parts:ident| $positive:expr,
    ) => {
        #[inline(always)]
        fn load(_: Self::Isa, block: &Block) -> Self {
            // SAFETY: both types are 64 bytes of plain integers.
            Self(unsafe { std::mem::transmute::<Block, [$register; 64 / size_of::<$register>()]>(*block) })
        }

        #[inline(always)]
        fn store(self) -> Block {
            // SAFETY: both types are 64 bytes of plain integers.
            unsafe { std::mem::transmute::<[$register; 64 / size_of::<$register>()], Block>(self.0) }
        }

        #[inline(always)]
        #[allow(unused_unsafe, reason = "those of wasm are safe")]
        fn positive(self) -> u32 {
            let $parts = self.0;
            // SAFETY: a vector is only made from the proof that the processor has its instructions.
            unsafe { $positive }
        }

        each_part!(@intrinsics splat(_: Self::Isa, value: i16) [$splat(value); _]);
        each_part!(@intrinsics plus(self, other: Self) [$($plus(self.0[$index], other.0[$index])),*]);
        each_part!(@intrinsics max(self, other: Self) [$($max(self.0[$index], other.0[$index])),*]);
        each_part!(@intrinsics min(self, other: Self) [$($min(self.0[$index], other.0[$index])),*]);
        each_part!(@intrinsics times(self, other: Self) [$($times(self.0[$index], other.0[$index])),*]);
        each_part!(@intrinsics times_32(self) [$({ let $part = self.0[$index]; $times_32 }),*]);
    };
    (@intrinsics $method:ident $arguments:tt $parts:expr) => {
        #[inline(always)]
        #[allow(unused_unsafe, reason = "those of wasm are safe")]
        fn $method $arguments -> Self {
            // SAFETY: a vector is only made from the proof that the processor has its instructions.
            Self(unsafe { $parts })
        }
    };
}
#[allow(unused_imports, reason = "some targets have no vectors")]
pub(super) use each_part;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sys::simd::{InstructionSet, Isa, with_isa};

    #[test]
    fn every_instruction_set_rounds_and_saturates_alike() {
        fn mix<I: Isa>(isa: I, a: &Block, b: &Block) -> ([Block; 3], u32) {
            let ([a, b], [zero, most]) = (
                [a, b].map(|block| I::Channels::load(isa, block)),
                [0, 1023].map(|value| I::Channels::splat(isa, value)),
            );
            ([a.plus(b), a.times(b), a.max(zero).min(most).times_32()].map(Channels::store), a.positive())
        }
        let spread = |step: i16| Block(std::array::from_fn(|index| (index as i16 - 9).wrapping_mul(step)));
        let (a, b) = (spread(2731), spread(-7919));
        let expected = mix(Portable, &a, &b);
        assert_eq!((expected.0.map(|block| block.0[10]), expected.1), ([-5188, -660, 32736], 0x001f_fc00));
        for set in InstructionSet::available() {
            assert_eq!(with_isa!(set, |isa| mix(isa, &a, &b)), expected);
        }
    }
}
