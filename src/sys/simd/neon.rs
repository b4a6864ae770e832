//! Two lanes in the 128 bits that every 64-bit Arm processor has.

use std::arch::{aarch64::*, asm};

use super::{Block, Channels, Isa, Lanes, channels::each_part, vector_operators, wide::Wide};
use crate::sys::cells::{Bits, Cells64};

/// This module is compiled only for targets that have NEON, so there is nothing to detect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon;

impl Isa for Neon {
    type Channels = Shorts;
    type Lanes64 = Vector;
    type Lanes128 = Wide<Vector>;

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        // SAFETY: a prefetch changes nothing that a program can see.
        unsafe { asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags)) }
    }
}

#[derive(Clone, Copy)]
pub struct Vector(uint64x2_t);

vector_operators! {
    where_empty |a| vceqzq_u64(a.0);
    Not not |a| (a ^ Self(vdupq_n_u64(u64::MAX))).0;
    BitAnd bitand |a, b: Self| vandq_u64(a.0, b.0);
    BitOr bitor |a, b: Self| vorrq_u64(a.0, b.0);
    BitXor bitxor |a, b: Self| veorq_u64(a.0, b.0);
    Add add |a, b: Self| vaddq_u64(a.0, b.0);
    Sub sub |a, b: Self| vsubq_u64(a.0, b.0);
    Shl shl |a, bits: u32| vshlq_u64(a.0, vdupq_n_s64(bits.into()));
    Shr shr |a, bits: u32| vshlq_u64(a.0, vdupq_n_s64(-i64::from(bits)));
}

impl Lanes for Vector {
    type Cells = Cells64;
    type Isa = Neon;
    const COUNT: usize = 2;

    #[inline(always)]
    fn splat(isa: Neon, cells: Cells64) -> Self {
        Self::load(isa, &[cells; 2])
    }

    #[inline(always)]
    fn load(_: Neon, from: &[Cells64]) -> Self {
        // SAFETY: both types are two plain words.
        Self(unsafe { std::mem::transmute::<[u64; 2], uint64x2_t>([from[0].0, from[1].0]) })
    }

    #[inline(always)]
    fn gather(isa: Neon, mut next: impl FnMut() -> Cells64) -> Self {
        Self::load(isa, &[next(), next()])
    }

    #[inline(always)]
    fn store(self, to: &mut [Cells64]) {
        // SAFETY: both types are two plain words.
        [to[0].0, to[1].0] = unsafe { std::mem::transmute::<uint64x2_t, [u64; 2]>(self.0) };
    }

    #[inline(always)]
    fn counts(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0))))) })
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        let bits = self.where_empty() & Self::load(Neon, &[Cells64(1), Cells64(2)]);
        // SAFETY: the target has NEON.
        unsafe { vaddvq_u64(bits.0) as u32 }
    }
}

/// The network's channels, eight to a register.
#[derive(Clone, Copy)]
pub struct Shorts([int16x8_t; 4]);

impl Channels for Shorts {
    type Isa = Neon;

    each_part! {
        int16x8_t; [0 1 2 3],
        splat: vdupq_n_s16, plus: vqaddq_s16, max: vmaxq_s16, min: vminq_s16, times: vqrdmulhq_s16,
        times_32: |part| vshlq_n_s16(part, 5),
        positive: |parts| {
            let weights = std::mem::transmute::<[u16; 8], uint16x8_t>([1, 2, 4, 8, 16, 32, 64, 128]);
            u32::from_le_bytes(parts.map(|part| vaddvq_u16(vandq_u16(vcgtzq_s16(part), weights)) as u8))
        },
    }
}
