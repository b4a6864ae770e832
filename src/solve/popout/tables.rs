//! A small table for light work, and a large one once that is outgrown.
//!
//! A table scatters its entries, so the first few thousand make the system clear all of its pages. For 256 MiB
//! that takes as long as solving the empty board.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::Bounds;
use crate::{game::Shape, solve::table::Table};

const MOST_SMALL_WORDS: usize = (16 << 20) / size_of::<AtomicU64>();
/// One cache line, which keeps the buckets behind it aligned.
const HEADER_WORDS: usize = 8;

/// A view of a leased block of at least 1 MiB.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    /// The nodes searched since the block was empty.
    work: &'a AtomicU64,
    small: &'a [AtomicU64],
    large: &'a [AtomicU64],
}

impl<'a> Tables<'a> {
    pub fn new(words: &'a [AtomicU64]) -> Self {
        let (small, large) = words[HEADER_WORDS..].split_at(MOST_SMALL_WORDS.min(words.len() / 8));
        Self { work: &words[0], small, large }
    }

    pub fn add_work(&self, nodes: u64) {
        self.work.fetch_add(nodes, Relaxed);
    }

    pub fn current<S: Shape>(&self, shape: S) -> Table<'a, S, Bounds> {
        let is_light = self.work.load(Relaxed) < self.small.len() as u64;
        Table::new(if is_light { self.small } else { self.large }, shape)
    }
}
