//! How threads share a tree, after ABDADA (Weill, 1996).
//!
//! All search the same position to the same depth. Each takes a node's first move, and then leaves to the last any move that
//! another is searching. By then the table mostly has its score.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The hashes of the positions that threads are in. A collision only changes the order of work.
pub struct Visits(Box<[AtomicU64; 1024]>);

/// It ends when it is dropped.
pub struct Visit<'a>(&'a AtomicU64);

impl Visits {
    pub fn new() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; _]))
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> 32) as usize % self.0.len()]
    }

    pub fn has(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    pub fn enter(&self, hash: u64) -> Visit<'_> {
        self.slot(hash).store(hash, Relaxed);
        Visit(self.slot(hash))
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// The order in which one thread takes the moves of a list, as bits of their places.
pub struct Turns {
    waiting: u32,
    put_off: u32,
}

impl Turns {
    pub fn new(moves: usize) -> Self {
        Self { waiting: (1 << moves) - 1, put_off: 0 }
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
        let visits = Visits::new();
        let hash = |place: usize| (place as u64 + 1) << 32;
        let order = || {
            let mut turns = Turns::new(4);
            Vec::from_iter(std::iter::from_fn(|| turns.next(|place| visits.has(hash(place)))))
        };
        let busy = [visits.enter(hash(0)), visits.enter(hash(1))];
        assert_eq!(order(), [0, 2, 3, 1]);
        drop(busy);
        assert_eq!(order(), [0, 1, 2, 3]);
    }
}
