//! The children of a node that wait to be searched.

use std::hint::select_unpredictable;

use super::ordering::Promise;

/// Children by promise. Most nodes need only the first, so they are picked one at a time, not sorted.
pub struct Queue<const N: usize> {
    /// The promise of each child, with its number in the low bits.
    entries: [Promise; N],
}

impl<const N: usize> Queue<N> {
    const ABSENT: Promise = Promise::MIN;
    pub const EMPTY: Self = Self { entries: [Self::ABSENT; N] };

    #[inline(always)]
    pub fn insert(&mut self, child: usize, promise: Promise) {
        self.entries[child] = promise * N as Promise + child as Promise;
    }

    #[inline(always)]
    pub fn remove_if(&mut self, condition: bool, child: usize) {
        self.entries[child] = select_unpredictable(condition, Self::ABSENT, self.entries[child]);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let best = self.entries.into_iter().fold(Self::ABSENT, Promise::max);
        let child = best.rem_euclid(N as Promise) as usize;
        self.entries[child] = Self::ABSENT;
        (best != Self::ABSENT).then_some(child)
    }

    pub fn len(&self) -> usize {
        self.entries.iter().filter(|&&entry| entry != Self::ABSENT).count()
    }
}
