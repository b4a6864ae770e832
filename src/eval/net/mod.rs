//! A learned evaluation, in integers, for boards of every size. docs/how-it-works.md explains it.
//!
//! `patterns` and `features` turn a position into rows of a table, `forward` turns those into an opinion, and `weights`
//! reads the file that `tools/train` writes.

mod evaluator;
#[allow(missing_docs, reason = "it is public only for tools/train")]
mod features;
mod follower;
mod forward;
mod network;
mod patterns;
pub(super) mod terms;
#[cfg(test)]
mod tests;
mod weights;

pub use evaluator::Evaluator;
pub use features::{CellRows, Features, PHASES, View};
pub use follower::Follower;
pub use network::{Network, NetworkError};
