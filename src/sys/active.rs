//! How threads share a tree, after ABDADA (Weill, 1996).
//!
//! All search the same position to the same depth. Each takes a node's first move, and then leaves to the last any move that
//! another is searching. By then the table mostly has its score.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{cells::Cells, memory::ODD_MULTIPLIER};

/// How many threads are inside each position, by a hash of its key. A collision only changes the order of work.
pub struct ActiveThreads(Box<[AtomicUsize; 1 << Self::BITS]>);

/// One thread's stay in a position. It ends when it is dropped.
pub struct Visit<'a>(&'a AtomicUsize);

impl ActiveThreads {
    const BITS: u32 = 12;

    /// One thread has nobody to keep clear of.
    pub fn among(threads: usize) -> Option<Self> {
        (threads > 1).then(|| Self(Box::new([const { AtomicUsize::new(0) }; _])))
    }

    fn count(&self, key: impl Cells) -> &AtomicUsize {
        let folded = key.bits() as u64 ^ (key.bits() >> 64) as u64;
        &self.0[(folded.wrapping_mul(ODD_MULTIPLIER) >> (u64::BITS - Self::BITS)) as usize]
    }

    pub fn are_in(&self, key: impl Cells) -> bool {
        self.count(key).load(Relaxed) > 0
    }

    pub fn enter(&self, key: impl Cells) -> Visit<'_> {
        self.count(key).fetch_add(1, Relaxed);
        Visit(self.count(key))
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

/// The order in which one thread takes the moves of a list, as bits of their places.
pub struct MoveOrder {
    waiting: u32,
    put_off: u32,
}

impl MoveOrder {
    pub fn new(places: Range<usize>) -> Self {
        Self { waiting: (1 << places.end) - (1 << places.start), put_off: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self, is_busy: impl Fn(usize) -> bool) -> Option<usize> {
        while let Some(place) = take_lowest(&mut self.waiting) {
            if place == 0 || !is_busy(place) {
                return Some(place);
            }
            self.put_off |= 1 << place;
        }
        take_lowest(&mut self.put_off)
    }

    /// Leaves only the moves that were put off.
    pub fn skip_the_rest(&mut self) {
        self.waiting = 0;
    }
}

#[inline(always)]
fn take_lowest(bits: &mut u32) -> Option<usize> {
    let place = (*bits != 0).then(|| bits.trailing_zeros())?;
    *bits ^= 1 << place;
    Some(place as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_move_comes_last_unless_it_is_the_first() {
        let visits = ActiveThreads::among(2).unwrap();
        let hash = |place: usize| crate::sys::cells::Cells64(place as u64);
        let order = || {
            let mut places = MoveOrder::new(0..4);
            Vec::from_iter(std::iter::from_fn(|| places.next(|place| visits.are_in(hash(place)))))
        };
        let busy = [visits.enter(hash(0)), visits.enter(hash(1))];
        assert_eq!(order(), [0, 2, 3, 1]);
        drop(busy);
        assert_eq!(order(), [0, 1, 2, 3]);
    }
}
