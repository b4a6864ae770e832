//! Depth-limited search.
//!
//! A search remembers nothing of earlier ones. In both variants its score is the same whatever the [`Pruning`].

mod budget;
mod clock;
mod level;
mod ordering;
mod pruning;
mod request;
mod root;
mod score;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use budget::{Budget, Stop};
pub use clock::Clock;
pub use level::{Level, Seed};
pub use pruning::{Pruning, Techniques};
pub use request::{MoveScores, Report, Request};
pub use root::Searcher;
pub use score::Score;
