//! Exact PopOut, where positions can recur: a deepening search on any board, and an atlas of every position on
//! the smallest. `docs/popout.md` has the reasoning.

mod answer;
mod atlas;
mod deepening;
mod horizon;
mod ordering;
mod proof;
mod score;
mod search;
mod tactics;
#[cfg(test)]
mod tests;
mod weights;

pub use atlas::SharedAtlas;
pub use ordering::Weights;
pub use proof::PopOutSolver;
pub use weights::WEIGHTS;
