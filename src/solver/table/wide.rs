//! Entries with their whole key, for keys of up to 128 bits. A bucket is one cache line under a sequence lock:
//!
//! ```text
//! | version | three payloads | key 0, two words | key 1, two words | key 2, two words |
//! ```
//!
//! The version is odd while a thread writes. Nobody waits: a reader that meets a writer finds nothing, and a writer
//! that meets another drops its entry.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
    fence,
};

use super::entry::{Payload, bucket_of};
use crate::sys::memory::ODD_MULTIPLIER;

pub const BUCKET_WORDS: usize = 8;
const ENTRIES: usize = 3;

type Bucket = [AtomicU64; BUCKET_WORDS];

#[inline(always)]
pub fn locate(key: u128, buckets: usize) -> usize {
    let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(ODD_MULTIPLIER);
    bucket_of((folded ^ folded >> 32).wrapping_mul(ODD_MULTIPLIER), buckets)
}

#[inline(always)]
fn find([_, _, keys @ ..]: &Bucket, key: u128) -> Option<usize> {
    (0..ENTRIES).find(|&entry| {
        keys[2 * entry].load(Relaxed) == key as u64 && keys[2 * entry + 1].load(Relaxed) == (key >> 64) as u64
    })
}

#[inline(always)]
fn payload(payloads: u64, entry: usize) -> Payload {
    Payload(payloads >> (entry as u32 * Payload::BITS) & Payload::MASK)
}

#[inline(always)]
pub fn get(bucket @ [version, payloads, ..]: &Bucket, key: u128) -> Payload {
    let before = version.load(Acquire);
    let found = find(bucket, key).map_or(Payload(0), |entry| payload(payloads.load(Relaxed), entry));
    fence(Acquire);
    if before % 2 == 0 && version.load(Relaxed) == before { found } else { Payload(0) }
}

#[inline(always)]
pub fn add(
    bucket @ [version, payloads, keys @ ..]: &Bucket,
    key: u128,
    update: impl FnOnce(Payload) -> Payload,
) {
    let before = version.load(Relaxed) & !1;
    if version.compare_exchange(before, before + 1, Acquire, Relaxed).is_err() {
        return;
    }
    fence(Release);
    let all = payloads.load(Relaxed);
    let (entry, old) = match find(bucket, key) {
        Some(entry) => (entry, payload(all, entry)),
        None => ((0..ENTRIES).min_by_key(|&entry| payload(all, entry).0).unwrap_or(0), Payload(0)),
    };
    let shift = entry as u32 * Payload::BITS;
    payloads.store(all & !(Payload::MASK << shift) | update(old).0 << shift, Relaxed);
    keys[2 * entry].store(key as u64, Relaxed);
    keys[2 * entry + 1].store((key >> 64) as u64, Relaxed);
    version.store(before + 2, Release);
}

pub fn percent_in_use(words: &[AtomicU64]) -> usize {
    let buckets: &[Bucket] = words.as_chunks().0;
    let in_use = |[_, payloads, ..]: &Bucket| {
        (0..ENTRIES).filter(|&entry| payload(payloads.load(Relaxed), entry).0 != 0).count()
    };
    100 * buckets.iter().map(in_use).sum::<usize>() / (ENTRIES * buckets.len())
}

/// Visits the key and the payload of each entry in some whole buckets.
pub fn each_entry(words: &[AtomicU64], mut visit: impl FnMut(u128, Payload)) {
    for bucket @ [_, _, keys @ ..] in words.as_chunks::<BUCKET_WORDS>().0 {
        for halves in keys.chunks(2) {
            // A key that was read in the middle of a write is not found again.
            let key = u128::from(halves[0].load(Relaxed)) | u128::from(halves[1].load(Relaxed)) << 64;
            if let found @ Payload(1..) = get(bucket, key) {
                visit(key, found);
            }
        }
    }
}
