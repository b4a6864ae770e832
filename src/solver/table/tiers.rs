//! A table that grows as it fills.
//!
//! A table scatters its entries, so the first few thousand make the system clear all of its pages, which for 256 MiB
//! takes longer than most positions take to solve. So the block is cut into tiers, each five times the one before.
//! Work starts in the smallest, and when that is crowded its entries are copied to the next.
//!
//! Every tier is a sound table at all times, so threads need not agree on which is current.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::SharedTable;
use crate::{game::Shape, sys::memory::MIB};

const GROWTH: usize = 5;
/// No tier is smaller, unless it is the only one.
const FEWEST_WORDS: usize = MIB / size_of::<AtomicU64>();
/// One cache line. The header is one and tiers are whole numbers of them, which keeps the buckets aligned.
const LINE_WORDS: usize = 8;
/// Copying this many words takes well under a millisecond, clearing pages included.
const WORDS_A_STEP: usize = 4096;

/// A view of a leased block of at least 1 MiB.
#[derive(Clone, Copy)]
pub struct Tiers<'a> {
    /// How many of `words` have been copied on, or are being. The current tier is the one that holds the next word.
    copied: &'a AtomicU64,
    words: &'a [AtomicU64],
    /// No word from here on is touched.
    limit: usize,
}

impl<'a> Tiers<'a> {
    pub fn new(words: &'a [AtomicU64]) -> Self {
        Self { copied: &words[0], words: &words[LINE_WORDS..], limit: words.len() }
    }

    /// The same tiers, with the last one cut short so that up to half of the memory is left for something else.
    pub fn sparing(self, words: usize) -> Self {
        Self { limit: self.words.len() - words, ..self }
    }

    pub fn current<S: Shape>(&self, shape: S) -> SharedTable<'a, S> {
        self.table(&self.span_of(self.copied.load(Relaxed) as usize), shape)
    }

    /// The current table, after growing it until less than `percent` of it is in use. Between steps `poll` may break
    /// off the work, which a later call takes up.
    pub fn with_room<S: Shape, E>(
        &self,
        shape: S,
        percent: usize,
        mut poll: impl FnMut() -> Result<(), E>,
    ) -> Result<SharedTable<'a, S>, E> {
        loop {
            let copied = self.copied.load(Relaxed) as usize;
            let span = self.span_of(copied);
            let table = self.table(&span, shape);
            if span.end == self.words.len() || copied == span.start && table.percent_in_use() < percent {
                return Ok(table);
            }
            let end = span.end.min(copied + WORDS_A_STEP);
            if self.copied.compare_exchange(copied as u64, end as u64, Relaxed, Relaxed).is_ok() {
                table.copy_to(
                    &self.table(&self.span_of(span.end), shape),
                    copied - span.start..end - span.start,
                );
            }
            poll()?;
        }
    }

    /// Where the tier that holds a word lies.
    fn span_of(&self, word: usize) -> Range<usize> {
        let mut end = self.words.len();
        loop {
            let start = end / GROWTH / LINE_WORDS * LINE_WORDS;
            if start < FEWEST_WORDS {
                return 0..end;
            } else if start <= word {
                return start..end;
            }
            end = start;
        }
    }

    fn table<S: Shape>(&self, span: &Range<usize>, shape: S) -> SharedTable<'a, S> {
        SharedTable::new(&self.words[span.start..span.end.min(self.limit)], shape)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{AnySize, Cells, Cells128, Standard},
        solver::score::ScoreRange,
        sys::memory::Block,
    };

    fn grows_only_when_crowded_and_keeps_its_entries<S: Shape>(shape: S) {
        let (block, _) = Block::largest(32);
        let tiers = Tiers::new(block.words());
        let key = |n: u32| S::Cells::from_bits(u128::from(n) << 30 | u128::from(n));
        let name = |n: u32| <ScoreRange>::from_bits((n % 32_749 + 1) as u16);
        let found =
            |table: SharedTable<S>| (0..40_000).filter(|&n| table.get(table.slot(key(n))) == name(n)).count();
        let small = tiers.current(shape);
        (0..40_000).for_each(|n| small.add(small.slot(key(n)), name(n), 1));

        assert!(tiers.with_room(shape, 90, || Err(())).is_ok());
        assert!(tiers.with_room(shape, 20, || Err(())).is_err());
        assert_eq!(tiers.copied.load(Relaxed), WORDS_A_STEP as u64);
        let larger = tiers.with_room::<S, ()>(shape, 20, || Ok(())).unwrap();
        assert!(larger.percent_in_use() < small.percent_in_use() / 3);
        assert!(found(small) > 30_000 && 100 * found(larger) > 99 * found(small));
        assert!((40_000..80_000).all(|n| larger.get(larger.slot(key(n))) == <ScoreRange>::UNKNOWN));
        assert!(block.words()[block.words().len() / 4..].iter().all(|word| word.load(Relaxed) == 0));
    }

    #[test]
    fn both_layouts_grow_only_when_crowded_and_keep_their_entries() {
        grows_only_when_crowded_and_keeps_its_entries(Standard);
        grows_only_when_crowded_and_keeps_its_entries(AnySize::<Cells128>::new(
            "classic 12x9".parse().unwrap(),
        ));
    }
}
