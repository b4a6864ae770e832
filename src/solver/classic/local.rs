//! A thread's own table, for positions too cheap to be worth a trip to memory. A new entry replaces the old.
//!
//! ```text
//! the key's low word × an odd number, a bijection:  | index, 16 bits | 48 bits |
//! entry:                                                             | 48 bits | bounds, 16 bits |
//! ```
//!
//! So index and entry together hold the whole word. Where keys have a second word, that is mixed into the first
//! beforehand, and stored whole in a second half of the table.

use std::{
    hint::select_unpredictable,
    marker::PhantomData,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::score::ScoreRange;
use crate::{
    game::Cells,
    sys::{memory::ODD_MULTIPLIER, simd::Isa},
};

const INDEX_BITS: u32 = 16;
const ENTRIES: usize = 1 << INDEX_BITS;

#[derive(Clone, Copy)]
pub struct LocalTable<'a, C> {
    words: &'a [AtomicU64; 2 * ENTRIES],
    keys: PhantomData<C>,
}

impl<'a, C: Cells> LocalTable<'a, C> {
    const IS_WIDE: bool = size_of::<C>() > size_of::<u64>();

    /// A table over 1 MiB of words that are zeroes, or were filled for the same rules.
    pub fn new(words: &'a [AtomicU64]) -> Self {
        Self { words: &words.as_chunks().0[0], keys: PhantomData }
    }

    /// The index, the bits that the entry starts with, and the key's second word.
    #[inline(always)]
    fn locate(key: C) -> (usize, u64, u64) {
        let (low, high) = (key.bits() as u64, (key.bits() >> u64::BITS) as u64);
        let mixed = (low ^ high.wrapping_mul(ODD_MULTIPLIER)).wrapping_mul(ODD_MULTIPLIER);
        ((mixed >> (u64::BITS - INDEX_BITS)) as usize, mixed << INDEX_BITS, high)
    }

    #[inline(always)]
    pub fn prefetch(&self, isa: impl Isa, key: C) {
        isa.prefetch(&self.words[Self::locate(key).0]);
    }

    #[inline(always)]
    pub fn get(&self, key: C) -> ScoreRange {
        let (index, check, high) = Self::locate(key);
        let difference = self.words[index].load(Relaxed) ^ check;
        let is_found = difference < 1 << INDEX_BITS
            && (!Self::IS_WIDE || self.words[ENTRIES + index].load(Relaxed) == high);
        ScoreRange::from_bits(select_unpredictable(is_found, difference, 0) as u16)
    }

    #[inline(always)]
    pub fn put(&self, key: C, bounds: ScoreRange) {
        let (index, check, high) = Self::locate(key);
        self.words[index].store(check | u64::from(bounds.to_bits()), Relaxed);
        if Self::IS_WIDE {
            self.words[ENTRIES + index].store(high, Relaxed);
        }
    }
}
