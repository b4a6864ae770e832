//! A small table for light work, and a large one once that is outgrown.
//!
//! A table scatters its entries, so the first few thousand make the system clear all of its pages. For 256 MiB
//! that takes longer than most positions take to solve.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Knowledge, Table};
use crate::game::Shape;

const MOST_SMALL_WORDS: usize = (16 << 20) / size_of::<AtomicU64>();
/// One cache line, which keeps the buckets behind it aligned.
const HEADER_WORDS: usize = 8;

/// A view of a leased block of at least 1 MiB.
#[derive(Clone, Copy)]
pub struct Tiers<'a> {
    /// The nodes searched since the block was empty.
    work: &'a AtomicU64,
    /// The work that fills the small table.
    light_work: u64,
    small: &'a [AtomicU64],
    large: &'a [AtomicU64],
}

impl<'a> Tiers<'a> {
    /// The tiers for a search that makes an entry every `nodes_per_entry` nodes.
    pub fn new(words: &'a [AtomicU64], nodes_per_entry: u64) -> Self {
        let (small, large) = words[HEADER_WORDS..].split_at(MOST_SMALL_WORDS.min(words.len() / 8));
        Self { work: &words[0], light_work: small.len() as u64 * nodes_per_entry, small, large }
    }

    pub fn large_only(self) -> Self {
        Self { light_work: 0, ..self }
    }

    pub fn add_work(&self, nodes: u64) {
        self.work.fetch_add(nodes, Relaxed);
    }

    pub fn current<S: Shape, K: Knowledge>(&self, shape: S) -> Table<'a, S, K> {
        self.after(0, shape)
    }

    /// The table to use after `nodes` of work that has not been added yet.
    pub fn after<S: Shape, K: Knowledge>(&self, nodes: u64, shape: S) -> Table<'a, S, K> {
        let is_light = self.work.load(Relaxed) + nodes < self.light_work;
        Table::new(if is_light { self.small } else { self.large }, shape)
    }
}
