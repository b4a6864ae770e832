//! Depth-limited search.

mod budget;

pub use budget::{Budget, Stop};
