//! What the engine learns from its own games: the heuristics' weights, the solvers' orderings, and the networks' lessons.

pub mod ordering;
pub mod selfplay;
pub mod tune;
