//! Depth-limited search.
//!
//! A search remembers nothing of earlier ones. In both variants its score is the same whatever the [`Pruning`].

mod clock;
mod evaluation;
mod level;
mod ordering;
mod pruning;
mod request;
mod root;
pub mod selective;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use clock::Clock;
pub use evaluation::Evaluation;
pub use level::{Level, Seed, UnknownLevel};
pub use pruning::{Pruning, Techniques};
pub use request::{MoveScores, Report, SearchRequest};
pub use root::Searcher;
