//! The transposition table of the selective search. Threads share it, and it lasts from one move to the next.
//!
//! An entry is four words. The first is the position's hash, mixed with the other three, so that an entry which two threads
//! wrote at once matches no position. Two positions can have one hash, which is why nothing here counts as a proof.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{depth::Depth, policy::MoveCosts, replies::Replies};
use crate::{
    sys::memory::Block,
    value::{Bound, Evaluation},
};

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transposition {
    /// The heuristic's opinion, which is costly to ask for again.
    pub guess: Evaluation,
    pub costs: MoveCosts,
    /// A forced end counts its plies from this position.
    pub score: Evaluation,
    pub bound: Bound,
    /// Zero if the position has only been judged.
    pub depth: Depth,
    /// The best move's place in the list of moves.
    pub best: Option<u8>,
}

/// The selective search, with the tables that it keeps from one position to the next.
pub struct Selective {
    memory: Block,
    /// Counts the searches, so that deep entries of past moves give way.
    age: u8,
    pub(super) replies: Replies,
}

impl Selective {
    pub fn new(mib: usize) -> Self {
        Self { memory: Block::largest(mib).0, age: 0, replies: Replies::new() }
    }

    /// Says that the next searches are for another position, so that entries of the last may give way.
    pub fn next_position(&mut self) {
        self.age = (self.age + 1) % 32;
    }

    /// The two entries that may hold a position, which share a cache line.
    #[inline(always)]
    pub fn bucket(&self, hash: u64) -> &[[AtomicU64; 4]; 2] {
        let buckets = self.memory.words().as_chunks().0.as_chunks().0;
        &buckets[((hash >> 32) * buckets.len() as u64 >> 32) as usize]
    }

    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<Transposition> {
        let [first, second] = self.bucket(hash);
        let words @ [_, data, low, high] = read(if holds(&read(first), hash) { first } else { second });
        holds(&words, hash).then_some(Transposition {
            guess: Evaluation(data as i16),
            costs: MoveCosts(u128::from(high) << 64 | u128::from(low)),
            score: Evaluation((data >> 16) as i16),
            depth: Depth(((data >> 32) as u16).into()),
            bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact, Bound::Exact][(data >> 48 & 3) as usize],
            best: ((data >> 50 & 31) as u8).checked_sub(1),
        })
    }

    #[inline(always)]
    pub fn put(&self, hash: u64, entry: Transposition) {
        let data = u64::from(entry.guess.0 as u16)
            | u64::from(entry.score.0 as u16) << 16
            | u64::from(entry.depth.0.max(0) as u16) << 32
            | (entry.bound as u64) << 48
            | entry.best.map_or(0, |best| u64::from(best) + 1) << 50
            | u64::from(self.age) << 56;
        let worth = |slot: &[AtomicU64; 4]| {
            let words @ [_, data, ..] = read(slot);
            let staleness = self.age.wrapping_sub((data >> 56) as u8) % 32;
            let worth = i32::from((data >> 32) as u16) - 2 * Depth::PLY.0 * i32::from(staleness);
            if holds(&words, hash) { i32::MIN } else { worth }
        };
        let [first, second] = self.bucket(hash);
        let slot = if worth(first) <= worth(second) { first } else { second };
        let (low, high) = (entry.costs.0 as u64, (entry.costs.0 >> 64) as u64);
        for (word, value) in slot.iter().zip([hash ^ data ^ low ^ high, data, low, high]) {
            word.store(value, Relaxed);
        }
    }
}

#[inline(always)]
fn read([check, data, low, high]: &[AtomicU64; 4]) -> [u64; 4] {
    [check.load(Relaxed), data.load(Relaxed), low.load(Relaxed), high.load(Relaxed)]
}

#[inline(always)]
fn holds(&[check, data, low, high]: &[u64; 4], hash: u64) -> bool {
    check ^ data ^ low ^ high == hash
}
