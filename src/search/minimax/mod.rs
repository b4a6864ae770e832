//! Minimax to a depth, with or without pruning.
//!
//! A search remembers nothing of earlier ones. In both variants its score is the same whatever the [`Pruning`].

mod ordering;
mod pruning;
mod root;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use pruning::{Pruning, Techniques};

pub use table::Searcher;
