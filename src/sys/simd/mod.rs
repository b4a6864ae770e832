//! Vectors of sets of cells, one lane for each child of a position.
//!
//! A search or an evaluation is written once against [`Lanes`] and [`Isa`]. Each instruction set has one module here, and its
//! intrinsics appear nowhere else.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod channels;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
mod wide;

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use channels::{Block, Channels};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub use neon::Neon;
pub use portable::{Portable, Single};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use simd128::{Shorts as PortableChannels, Vector as PortableLanes};

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub type PortableChannels = Block;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub type PortableLanes = Single<Cells64, Portable>;

use crate::sys::{
    cells::{Bits, Cells, Cells64, Cells128},
    text::names,
};

/// Several sets of cells that are worked on at once.
pub trait Lanes: Bits {
    type Cells: Cells;
    /// What proves that the processor can run this type.
    type Isa: Copy;
    /// 1, 2 or 4.
    const COUNT: usize;

    fn splat(isa: Self::Isa, cells: Self::Cells) -> Self;
    /// The first [`Self::COUNT`] sets of `from`.
    #[inline(always)]
    fn load(isa: Self::Isa, from: &[Self::Cells]) -> Self {
        let mut sets = from[..Self::COUNT].iter();
        Self::gather(
            isa,
            #[inline(always)]
            || sets.next().copied().unwrap_or_default(),
        )
    }
    /// The next [`Self::COUNT`] sets that `next` gives.
    fn gather(isa: Self::Isa, next: impl FnMut() -> Self::Cells) -> Self;
    fn store(self, to: &mut [Self::Cells]);
    /// The number of cells in each lane.
    fn counts(self) -> Self;
    /// Bit `i` says whether lane `i` is empty.
    fn empty_lanes(self) -> u32;

    /// The set in one lane.
    #[inline(always)]
    fn lane(self, index: usize) -> Self::Cells {
        let mut sets = [Self::Cells::NONE; 8];
        self.store(&mut sets);
        sets[index % 8]
    }

    /// Bit `i` says whether lane `i` holds a cell.
    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        self.empty_lanes() ^ ((1 << Self::COUNT) - 1)
    }
}

/// An instruction set. Holding a value proves that the processor has it.
pub trait Isa: Copy + Send + Sync + 'static {
    type Channels: Channels<Isa = Self>;
    type Lanes64: Lanes<Cells = Cells64, Isa = Self>;
    type Lanes128: Lanes<Cells = Cells128, Isa = Self>;

    /// Runs `work` in a function of its own that is compiled for this instruction set. Only what is inlined into
    /// `work` gains, so mark the closure and all that it calls `#[inline(always)]`, and recurse through here.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Starts to bring `item` into the cache.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
                std::ptr::from_ref(_item).cast(),
            );
        }
    }
}

/// Sets of cells that every instruction set has lanes for.
pub trait HasLanes: Cells {
    type Lanes<I: Isa>: Lanes<Cells = Self, Isa = I>;
}

impl HasLanes for Cells64 {
    type Lanes<I: Isa> = I::Lanes64;
}

impl HasLanes for Cells128 {
    type Lanes<I: Isa> = I::Lanes128;
}

/// The lanes of the instruction set `I` for sets of the type `C`.
pub type Vector<C, I> = <C as HasLanes>::Lanes<I>;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(Neon),
}

names! { InstructionSet:
    Portable "portable",
    #[cfg(target_arch = "x86_64")] Avx2 "avx2",
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))] Neon "neon"
}

impl InstructionSet {
    /// The environment variable that names another instruction set to use, for benchmarks and checks.
    pub const VARIABLE: &str = "FOURFALL_ISA";

    /// All that this processor has, the fastest last. AVX-512 was tried, and was slower than AVX2.
    pub fn available() -> Vec<Self> {
        let sets = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Self::Neon(Neon)),
        ];
        sets.into_iter().flatten().collect()
    }

    /// The one that [`Self::VARIABLE`] names, or else the fastest.
    #[inline]
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<InstructionSet> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let available = Self::available();
            let fastest = available[available.len() - 1];
            let Ok(name) = std::env::var(Self::VARIABLE) else { return fastest };
            available.into_iter().find(|set| set.to_string().eq_ignore_ascii_case(&name)).unwrap_or_else(
                || {
                    log::error!("{}={name:?} is not available here; using {fastest}", Self::VARIABLE);
                    fastest
                },
            )
        })
    }
}

/// Evaluates `$body` with `$isa` bound to the [`Isa`] inside `$set`. The body is compiled once for each.
macro_rules! with_isa {
    ($set:expr, |$isa:ident| $body:expr) => {
        match $set {
            $crate::sys::simd::InstructionSet::Portable($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::sys::simd::InstructionSet::Avx2($isa) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::sys::simd::InstructionSet::Neon($isa) => $body,
        }
    };
}
pub(crate) use with_isa;

/// Runs `work` as [`Isa::run`] does, in the chosen instruction set. It is for code that needs no vectors but gains
/// from newer instructions, such as the one that counts bits.
#[inline(always)]
pub fn with_chosen_instructions<R>(work: impl FnOnce() -> R) -> R {
    with_isa!(InstructionSet::chosen(), |isa| isa.run(work))
}

/// Implements [`Bits`] for the module's `Vector` from one intrinsic for each operation.
#[allow(unused_macros, reason = "some targets have no vectors")]
macro_rules! vector_operators {
    (where_empty |$set:ident| $mask:expr; $($operator:ident $method:ident |$a:ident $(, $b:ident: $right:ty)?| $result:expr;)*) => {
        // SAFETY: a vector is only made from the proof that the processor has its instructions.
        $crate::sys::operators!([] Vector: $($operator $method |$a $(, $b: $right)?| Self(unsafe { $result });)*);

        impl Bits for Vector {
            #[inline(always)]
            #[allow(unused_unsafe, reason = "the intrinsics of wasm are safe")]
            fn where_empty(self) -> Self {
                let $set = self;
                // SAFETY: as above.
                Self(unsafe { $mask })
            }
        }
    };
}
#[allow(unused_imports, reason = "some targets have no vectors")]
use vector_operators;

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees_with_single_sets<L: Lanes>(isa: L::Isa) {
        fn results<B: Bits>(a: B, b: B, bits: u32) -> [B; 8] {
            [a + b, a - b, a & b, a | b, a ^ !b, a << bits, a >> bits, a.where_empty()]
        }
        let words = [0, 1, u64::MAX, 1 << 63, 0x1234_5678_9abc_def0].map(u128::from);
        let sets = words.map(|high| words.map(|low| L::Cells::from_bits(high << 64 | low))).concat();
        let shifts = [0, 1, 9, 63, 64, 65, 127].map(|bits| bits % (!L::Cells::NONE).count());
        for (chunk, &other) in
            sets.windows(L::COUNT).flat_map(|chunk| sets.iter().map(move |set| (chunk, set)))
        {
            let (lanes, mut rest) = (L::load(isa, chunk), chunk.iter());
            let counts = L::gather(isa, || *rest.next().unwrap()).counts();
            for (lane, &cells) in chunk.iter().enumerate() {
                assert_eq!(counts.lane(lane).bits(), cells.count().into());
                assert_eq!(lanes.empty_lanes() >> lane & 1 == 1, cells.is_empty());
                for bits in shifts {
                    let found = results(lanes, L::splat(isa, other), bits).map(|each| each.lane(lane));
                    assert_eq!(found, results(cells, other, bits));
                }
            }
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_single_sets_of_both_widths() {
        fn check<I: Isa>(isa: I) {
            agrees_with_single_sets::<I::Lanes64>(isa);
            agrees_with_single_sets::<I::Lanes128>(isa);
        }
        InstructionSet::available().into_iter().for_each(|set| with_isa!(set, |isa| check(isa)));
    }
}
