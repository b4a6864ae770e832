//! The children of a node that wait to be searched.

use std::hint::select_unpredictable;

use super::ordering::Priority;

/// Children by priority. Most nodes need only the first, so they are picked one at a time, not sorted.
pub struct Queue<const N: usize> {
    /// The priority of each child, with its number in the low bits.
    entries: [Priority; N],
}

impl<const N: usize> Queue<N> {
    const ABSENT: Priority = Priority::MIN;
    pub const EMPTY: Self = Self { entries: [Self::ABSENT; N] };

    #[inline(always)]
    pub fn insert(&mut self, child: usize, priority: Priority) {
        self.entries[child] = priority * N as Priority + child as Priority;
    }

    #[inline(always)]
    pub fn remove_if(&mut self, condition: bool, child: usize) {
        self.entries[child] = select_unpredictable(condition, Self::ABSENT, self.entries[child]);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let best = self.entries.into_iter().fold(Self::ABSENT, Priority::max);
        let child = best.rem_euclid(N as Priority) as usize;
        self.entries[child] = Self::ABSENT;
        (best != Self::ABSENT).then_some(child)
    }

    pub fn len(&self) -> usize {
        self.entries.iter().filter(|&&entry| entry != Self::ABSENT).count()
    }
}
