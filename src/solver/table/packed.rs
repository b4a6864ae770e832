//! Entries of one word, for keys of up to 56 bits. A word is written whole, so races need no lock.
//!
//! ```text
//! key × an odd number, a bijection on 56 bits:  | 12 bits | 44 bits |
//! entry:                                                  | 44 bits | payload, 20 bits |
//! ```
//!
//! Two mixed keys that agree in the 44 stored bits differ in the top 12, and so land in different buckets of any
//! table with at least 2¹² of them.

use std::{
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::entry::{Payload, bucket_of};
use crate::sys::memory::ODD_MULTIPLIER;

pub const KEY_BITS: u32 = 56;
pub const BUCKET_WORDS: usize = 4;
const IMPLIED_BITS: u32 = 12;
pub const MIN_BUCKETS: usize = 1 << IMPLIED_BITS;

/// An odd number of 56 bits, placed so that the product fills the top of a word.
const MIX: u64 = (ODD_MULTIPLIER >> (u64::BITS - KEY_BITS) | 1) << (u64::BITS - KEY_BITS);

/// What undoes the product, by Newton's method: each round doubles the number of right bits.
const UNMIX: u64 = {
    let odd = MIX >> (u64::BITS - KEY_BITS);
    let mut inverse = odd;
    while odd.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse
};

const _: () = assert!(KEY_BITS - IMPLIED_BITS + Payload::BITS == u64::BITS);

/// The bucket of a key, and the bits that its entry starts with.
#[inline(always)]
pub fn locate(key: u64, buckets: usize) -> (usize, u64) {
    let mixed = key.wrapping_mul(MIX);
    (bucket_of(mixed, buckets), mixed << IMPLIED_BITS)
}

#[inline(always)]
pub fn get(bucket: &[AtomicU64; BUCKET_WORDS], check: u64) -> Payload {
    // Only a matching entry has no high bits left after the xor.
    let least = bucket.iter().fold(u64::MAX, |least, entry| least.min(entry.load(Relaxed) ^ check));
    Payload(select_unpredictable(least <= Payload::MASK, least, 0))
}

#[inline(always)]
pub fn add(bucket: &[AtomicU64; BUCKET_WORDS], check: u64, update: impl FnOnce(Payload) -> Payload) {
    // A matching entry ranks before all others, which rank by their payload and so by their work.
    const MISS: u64 = 1 << Payload::BITS;
    let mut least = u64::MAX;
    for (index, entry) in (0..).zip(bucket) {
        let difference = entry.load(Relaxed) ^ check;
        let rank = select_unpredictable(difference < MISS, difference, difference & Payload::MASK | MISS);
        least = least.min(rank * BUCKET_WORDS as u64 + index);
    }
    let (rank, index) = (least / BUCKET_WORDS as u64, least as usize % BUCKET_WORDS);
    let old = Payload(select_unpredictable(rank < MISS, rank, 0));
    bucket[index].store(check | update(old).0, Relaxed);
}

pub fn percent_in_use(words: &[AtomicU64]) -> usize {
    100 * words.iter().filter(|entry| entry.load(Relaxed) != 0).count() / words.len()
}

/// Visits the key and the payload of each entry among some `words` of a whole `table`.
pub fn each_entry(table: &[AtomicU64], words: Range<usize>, mut visit: impl FnMut(u128, Payload)) {
    // The hashes of a bucket span less than the stored bits can tell apart, so their start gives the implied ones.
    let buckets = (table.len() / BUCKET_WORDS) as u128;
    for (bucket, entries) in (words.start / BUCKET_WORDS..).zip(table[words].chunks(BUCKET_WORDS)) {
        let least = ((bucket as u128) << u64::BITS).div_ceil(buckets) as u64;
        for entry in entries.iter().map(|entry| entry.load(Relaxed)).filter(|&entry| entry != 0) {
            let stored = (entry & !Payload::MASK) >> IMPLIED_BITS;
            let mixed = least.wrapping_add(stored.wrapping_sub(least) & u64::MAX >> IMPLIED_BITS);
            let key = mixed.wrapping_mul(UNMIX) >> (u64::BITS - KEY_BITS);
            visit(key.into(), Payload(entry & Payload::MASK));
        }
    }
}
