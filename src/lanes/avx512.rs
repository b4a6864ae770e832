//! Eight lanes in 512 bits.

use std::arch::x86_64::*;

use super::{Avx2, Isa, Lanes, vector_operators, wide::Wide};
use crate::game::Cells64;

/// AVX-512 as in Skylake servers, Zen 4 and their successors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(pub Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl Isa for Avx512 {
    type Lanes64 = Vector;
    type Lanes128 = Wide<Vector>;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` comes from `detect`, which found each of these features.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        self.0.prefetch(item);
    }
}

#[derive(Clone, Copy)]
pub struct Vector(__m512i);

vector_operators! {
    Vector, ones: _mm512_set1_epi64(-1),
    BitAnd bitand(Self) |a, b| _mm512_and_si512(a.0, b.0);
    BitOr bitor(Self) |a, b| _mm512_or_si512(a.0, b.0);
    BitXor bitxor(Self) |a, b| _mm512_xor_si512(a.0, b.0);
    Add add(Self) |a, b| _mm512_add_epi64(a.0, b.0);
    Sub sub(Self) |a, b| _mm512_sub_epi64(a.0, b.0);
    Shl shl(u32) |a, bits| _mm512_sllv_epi64(a.0, _mm512_set1_epi64(bits.into()));
    Shr shr(u32) |a, bits| _mm512_srlv_epi64(a.0, _mm512_set1_epi64(bits.into()));
}

impl Lanes for Vector {
    type Cells = Cells64;
    type Isa = Avx512;
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(_: Avx512, cells: Cells64) -> Self {
        // SAFETY: the argument proves AVX-512.
        Self(unsafe { _mm512_set1_epi64(cells.0 as i64) })
    }

    #[inline(always)]
    fn load(_: Avx512, from: &[Cells64]) -> Self {
        // SAFETY: the argument proves AVX-512, and the slice is as long as the vector.
        Self(unsafe { _mm512_loadu_si512(from[..Self::COUNT].as_ptr().cast()) })
    }

    #[inline(always)]
    fn gather(_: Avx512, mut next: impl FnMut() -> Cells64) -> Self {
        let mut next = || next().0 as i64;
        // SAFETY: the argument proves AVX-512.
        Self(unsafe { _mm512_setr_epi64(next(), next(), next(), next(), next(), next(), next(), next()) })
    }

    #[inline(always)]
    fn counts(self) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let table = _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = Self(_mm512_set1_epi8(0x0f));
            let low = _mm512_shuffle_epi8(table, (self & nibble).0);
            let high = _mm512_shuffle_epi8(table, (self >> 4 & nibble).0);
            Self(_mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512()))
        }
    }

    #[inline(always)]
    fn store(self, to: &mut [Cells64]) {
        // SAFETY: `self` proves AVX-512, and the slice is as long as the vector.
        unsafe { _mm512_storeu_si512(to[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0)) })
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_testn_epi64_mask(self.0, self.0) }.into()
    }
}
