//! A table over some words, in the layout that suits its keys.

use std::{ops::Range, sync::atomic::AtomicU64};

use super::{entry::Payload, packed, wide};
use crate::{
    game::{Cells, Shape},
    solver::score::ScoreRange,
    sys::simd::Isa,
};

/// How many words are looked at to tell how full a table is.
const SAMPLE_WORDS: usize = 512;

/// Where a position's entry is, if there is one.
#[derive(Clone, Copy, Default)]
pub struct Slot<C> {
    bucket: usize,
    /// What tells the position from the others in its bucket.
    check: C,
}

/// A view of zeroed or earlier-filled words as a table. A full bucket gives up its cheapest entry.
#[derive(Clone, Copy)]
pub struct SharedTable<'a, S> {
    words: &'a [AtomicU64],
    shape: S,
}

impl<'a, S: Shape> SharedTable<'a, S> {
    /// A table over at least 128 KiB of `words`.
    pub fn new(words: &'a [AtomicU64], shape: S) -> Self {
        assert!(words.len() >= packed::MIN_BUCKETS * packed::BUCKET_WORDS, "too small for lossless keys");
        Self { words, shape }
    }

    #[inline(always)]
    fn is_packed(&self) -> bool {
        self.shape.size().columns() * self.shape.stride() <= packed::KEY_BITS
    }

    #[inline(always)]
    pub fn slot(&self, key: S::Cells) -> Slot<S::Cells> {
        if self.is_packed() {
            let (bucket, check) = packed::locate(key.bits() as u64, self.words.len() / packed::BUCKET_WORDS);
            Slot { bucket, check: S::Cells::from_bits(check.into()) }
        } else {
            Slot { bucket: wide::locate(key.bits(), self.words.len() / wide::BUCKET_WORDS), check: key }
        }
    }

    #[inline(always)]
    fn bucket<const WORDS: usize>(&self, slot: Slot<S::Cells>) -> &[AtomicU64; WORDS] {
        &self.words.as_chunks().0[slot.bucket]
    }

    #[inline(always)]
    pub fn prefetch(&self, isa: impl Isa, slot: Slot<S::Cells>) {
        if self.is_packed() {
            isa.prefetch(self.bucket::<{ packed::BUCKET_WORDS }>(slot));
        } else {
            isa.prefetch(self.bucket::<{ wide::BUCKET_WORDS }>(slot));
        }
    }

    #[inline(always)]
    pub fn get<const IN_PLIES: bool>(&self, slot: Slot<S::Cells>) -> ScoreRange<IN_PLIES> {
        let check = slot.check.bits();
        if self.is_packed() {
            packed::get(self.bucket(slot), check as u64)
        } else {
            wide::get(self.bucket(slot), check)
        }
        .range()
    }

    /// Adds a range that cost `nodes` to find. A race may lose it, but never gives it to another position.
    #[inline(always)]
    pub fn add<const IN_PLIES: bool>(&self, slot: Slot<S::Cells>, range: ScoreRange<IN_PLIES>, nodes: u64) {
        let (check, update) = (slot.check.bits(), |old: Payload| old.updated(range, nodes));
        if self.is_packed() {
            packed::add(self.bucket(slot), check as u64, update);
        } else {
            wide::add(self.bucket(slot), check, update);
        }
    }

    /// An estimate from a sample.
    pub fn percent_in_use(&self) -> usize {
        let sample = &self.words[..SAMPLE_WORDS];
        if self.is_packed() { packed::percent_in_use(sample) } else { wide::percent_in_use(sample) }
    }

    /// Adds the entries of some whole buckets to another table.
    pub fn copy_to(&self, other: &Self, words: Range<usize>) {
        let add = |key: u128, payload: Payload| {
            other.add(other.slot(S::Cells::from_bits(key)), payload.range::<false>(), payload.nodes());
        };
        if self.is_packed() {
            packed::each_entry(self.words, words, add);
        } else {
            wide::each_entry(&self.words[words], add);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{AnySize, Cells128, Standard};

    fn smallest() -> Vec<AtomicU64> {
        (0..packed::MIN_BUCKETS * packed::BUCKET_WORDS).map(|_| AtomicU64::new(0)).collect()
    }

    /// Threads overfill a table with keys that differ in few bits, each with knowledge that names it.
    fn hits_are_never_another_key<S: Shape>(shape: S) {
        let words = smallest();
        let table = SharedTable::new(&words, shape);
        let top = shape.size().columns() * shape.stride() - 8;
        let slot = |n: u128| table.slot(S::Cells::from_bits((n & 0xff) << top | n >> 8));
        let name = |n: u128| <ScoreRange>::from_bits((n % 32_749 + 1) as u16);
        std::thread::scope(|scope| {
            for offset in 0..3 {
                scope.spawn(move || {
                    let mut hits = 0;
                    for n in (0..200_000).map(|n| (n + offset) % 60_000) {
                        table.add(slot(n), name(n), n as u64 % 100);
                        let found = table.get(slot(n ^ 1));
                        assert!(found == ScoreRange::UNKNOWN || found == name(n ^ 1));
                        hits += u32::from(found != ScoreRange::UNKNOWN);
                    }
                    assert!(hits > 10_000);
                });
            }
        });
    }

    #[test]
    fn both_layouts_stay_correct_under_races() {
        hits_are_never_another_key(Standard);
        hits_are_never_another_key(AnySize::<Cells128>::new("classic 12x9".parse().unwrap()));
    }

    #[test]
    fn knowledge_adds_up_and_costly_entries_outlast_cheap_ones() {
        let words = smallest();
        let table = SharedTable::new(&words, Standard);
        let slot = |key| table.slot(Cells::from_bits(key));
        let [lower, upper, both] = [1, 1 << 7, 1 | 1 << 7].map(<ScoreRange>::from_bits);
        table.add(slot(7), lower, 1_000_000);
        table.add(slot(7), upper, 1);
        (8..200_000).for_each(|key| table.add(slot(key), lower, 10));
        assert_eq!(table.get(slot(7)), both);
    }
}
