//! Exact PopOut, where positions can recur: a deepening search and a proof-number search on any board, and an atlas of every
//! position on the smallest. `docs/how-it-works.md` has the reasoning.

mod atlas;
mod deepening;
mod graph;
mod horizon;
mod ordering;
mod proof;
mod score;
mod search;
mod tactics;
#[cfg(test)]
mod tests;
mod turns;
mod weights;

pub(super) use atlas::Atlas;
pub(super) use graph::Graph;
pub use ordering::Weights;
pub(super) use proof::Situation;
pub use weights::WEIGHTS;
