//! Exact PopOut, where positions can recur: a deepening search and a proof-number search on any board, and an atlas of every
//! position on the smallest. `docs/how-it-works.md` has the reasoning.

mod answer;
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

pub use atlas::SharedAtlas;
pub use ordering::Weights;
pub use proof::PopOutSolver;
pub use turns::SharedGraph;
pub use weights::WEIGHTS;
