//! The 128 bits of WebAssembly. A module either has them or not, so they stand in for the portable lanes.

use std::arch::wasm32::*;

use super::{Block, Channels, Lanes, Portable, channels::each_part, vector_operators};
use crate::sys::cells::{Bits, Cells64};

#[derive(Clone, Copy)]
pub struct Vector(v128);

vector_operators! {
    where_empty |a| u64x2_eq(a.0, u64x2_splat(0));
    Not not |a| (a ^ Self(u64x2_splat(u64::MAX))).0;
    BitAnd bitand |a, b: Self| v128_and(a.0, b.0);
    BitOr bitor |a, b: Self| v128_or(a.0, b.0);
    BitXor bitxor |a, b: Self| v128_xor(a.0, b.0);
    Add add |a, b: Self| u64x2_add(a.0, b.0);
    Sub sub |a, b: Self| u64x2_sub(a.0, b.0);
    Shl shl |a, bits: u32| u64x2_shl(a.0, bits);
    Shr shr |a, bits: u32| u64x2_shr(a.0, bits);
}

impl Lanes for Vector {
    type Cells = Cells64;
    type Isa = Portable;
    const COUNT: usize = 2;

    #[inline(always)]
    fn splat(_: Portable, cells: Cells64) -> Self {
        Self(u64x2_splat(cells.0))
    }

    #[inline(always)]
    fn gather(_: Portable, mut next: impl FnMut() -> Cells64) -> Self {
        Self(u64x2(next().0, next().0))
    }

    #[inline(always)]
    fn store(self, to: &mut [Cells64]) {
        [to[0].0, to[1].0] = [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)];
    }

    #[inline(always)]
    fn counts(self) -> Self {
        let count = |word: u64| word.count_ones().into();
        Self(u64x2(count(u64x2_extract_lane::<0>(self.0)), count(u64x2_extract_lane::<1>(self.0))))
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        u64x2_bitmask(self.where_empty().0).into()
    }
}

/// The network's channels, eight to a register.
#[derive(Clone, Copy)]
pub struct Shorts([v128; 4]);

impl Channels for Shorts {
    type Isa = Portable;

    each_part! {
        v128; [0 1 2 3],
        splat: i16x8_splat, plus: i16x8_add_sat, max: i16x8_max, min: i16x8_min, times: i16x8_q15mulr_sat,
        times_32: |part| i16x8_shl(part, 5),
        positive: |parts| u32::from_le_bytes(parts.map(|part| i16x8_bitmask(i16x8_gt(part, i16x8_splat(0))))),
    }
}
