//! What the engine learns from its own games: the heuristics' weights, the solvers' orderings, and the networks' lessons.

pub mod ordering;
#[allow(missing_docs, reason = "it is public only for tools/train")]
pub mod selfplay;
pub mod tune;
