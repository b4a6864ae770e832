//! Four lanes in 256 bits.

use std::arch::x86_64::*;

use super::{Block, Channels, Isa, Lanes, channels::each_part, vector_operators, wide::Wide};
use crate::sys::cells::{Bits, Cells64};

/// AVX2, with the scalar bit instructions of the same generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Isa for Avx2 {
    type Channels = Shorts;
    type Lanes64 = Vector;
    type Lanes128 = Wide<Vector>;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` comes from `detect`, which found each of these features.
        unsafe { compiled(work) }
    }
}

#[derive(Clone, Copy)]
pub struct Vector(__m256i);

vector_operators! {
    where_empty |a| _mm256_cmpeq_epi64(a.0, _mm256_setzero_si256());
    Not not |a| (a ^ Self(_mm256_set1_epi64x(-1))).0;
    BitAnd bitand |a, b: Self| _mm256_and_si256(a.0, b.0);
    BitOr bitor |a, b: Self| _mm256_or_si256(a.0, b.0);
    BitXor bitxor |a, b: Self| _mm256_xor_si256(a.0, b.0);
    Add add |a, b: Self| _mm256_add_epi64(a.0, b.0);
    Sub sub |a, b: Self| _mm256_sub_epi64(a.0, b.0);
    Shl shl |a, bits: u32| _mm256_sllv_epi64(a.0, _mm256_set1_epi64x(bits.into()));
    Shr shr |a, bits: u32| _mm256_srlv_epi64(a.0, _mm256_set1_epi64x(bits.into()));
}

impl Lanes for Vector {
    type Cells = Cells64;
    type Isa = Avx2;
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(_: Avx2, cells: Cells64) -> Self {
        // SAFETY: the argument proves AVX2.
        Self(unsafe { _mm256_set1_epi64x(cells.0 as i64) })
    }

    #[inline(always)]
    fn load(_: Avx2, from: &[Cells64]) -> Self {
        // SAFETY: the argument proves AVX2, and the slice is as long as the vector.
        Self(unsafe { _mm256_loadu_si256(from[..Self::COUNT].as_ptr().cast()) })
    }

    #[inline(always)]
    fn gather(_: Avx2, mut next: impl FnMut() -> Cells64) -> Self {
        let mut next = || next().0 as i64;
        // SAFETY: the argument proves AVX2.
        Self(unsafe { _mm256_setr_epi64x(next(), next(), next(), next()) })
    }

    #[inline(always)]
    fn counts(self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let table =
                _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = Self(_mm256_set1_epi8(0x0f));
            let low = _mm256_shuffle_epi8(table, (self & nibble).0);
            let high = _mm256_shuffle_epi8(table, (self >> 4 & nibble).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn store(self, to: &mut [Cells64]) {
        // SAFETY: `self` proves AVX2, and the slice is as long as the vector.
        unsafe { _mm256_storeu_si256(to[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.where_empty().0)) as u32 }
    }
}

/// The network's channels, sixteen to a register.
#[derive(Clone, Copy)]
pub struct Shorts([__m256i; 2]);

impl Channels for Shorts {
    type Isa = Avx2;

    each_part! {
        __m256i; [0 1],
        splat: _mm256_set1_epi16, plus: _mm256_adds_epi16, max: _mm256_max_epi16, min: _mm256_min_epi16,
        times: _mm256_mulhrs_epi16, times_32: |part| _mm256_slli_epi16(part, 5),
        positive: |parts| {
            let bytes = _mm256_permute4x64_epi64(_mm256_packs_epi16(parts[0], parts[1]), 0b11_01_10_00);
            _mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, _mm256_setzero_si256())) as u32
        },
    }
}
