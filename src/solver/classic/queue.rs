//! The children of a node that wait to be searched.

use std::hint::select_unpredictable;

use crate::solver::terms::Priority;

/// Children by priority. Most nodes need only the first, so they are picked one at a time, not sorted.
#[derive(Clone, Copy)]
pub struct Queue<const N: usize> {
    /// The priority of each child, with its number in the low bits.
    entries: [Priority; N],
    /// The greatest entry, kept while they are admitted so that the first pick need not read them back.
    first: Priority,
}

impl<const N: usize> Queue<N> {
    const ABSENT: Priority = Priority::MIN;
    const SPAN: Priority = N.next_power_of_two() as Priority;
    pub const EMPTY: Self = Self { entries: [Self::ABSENT; N], first: Self::ABSENT };

    /// Gives a child its place, should it be admitted.
    #[inline(always)]
    pub fn rank(&mut self, child: usize, priority: Priority) {
        self.entries[child] = priority * Self::SPAN + child as Priority;
    }

    /// Decides on a child that has been ranked. Each has to be decided before the first is taken.
    #[inline(always)]
    pub fn admit_if(&mut self, condition: bool, child: usize) {
        self.entries[child] = select_unpredictable(condition, self.entries[child], Self::ABSENT);
        self.first = self.first.max(self.entries[child]);
    }

    #[inline(always)]
    pub fn holds(&self, child: usize) -> bool {
        self.entries[child] != Self::ABSENT
    }

    #[inline(always)]
    pub fn take_first(&mut self) -> Option<usize> {
        self.take(self.first)
    }

    #[inline(always)]
    pub fn take_next(&mut self) -> Option<usize> {
        self.take(self.entries.into_iter().fold(Self::ABSENT, Priority::max))
    }

    pub fn take_with_priority(&mut self) -> Option<(usize, Priority)> {
        let entry = self.entries.into_iter().fold(Self::ABSENT, Priority::max);
        Some((self.take(entry)?, entry.div_euclid(Self::SPAN)))
    }

    /// Adds to the priority of each child that waits.
    #[inline(always)]
    pub fn raise(&mut self, mut bonus: impl FnMut(usize) -> Priority) {
        for child in 0..N {
            if self.holds(child) {
                self.entries[child] += bonus(child) * Self::SPAN;
            }
        }
        self.first = self.entries.into_iter().fold(Self::ABSENT, Priority::max);
    }

    #[inline(always)]
    fn take(&mut self, entry: Priority) -> Option<usize> {
        let child = entry.rem_euclid(Self::SPAN) as usize % N;
        self.entries[child] = Self::ABSENT;
        (entry != Self::ABSENT).then_some(child)
    }

    pub fn len(&self) -> usize {
        self.entries.iter().filter(|&&entry| entry != Self::ABSENT).count()
    }
}
