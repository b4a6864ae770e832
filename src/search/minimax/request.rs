//! What a search is asked, and what it answers.

use super::Pruning;
use crate::{
    eval::{Heuristic, net::Network},
    game::Move,
    sys::time::Budget,
    value::Evaluation,
};

/// One question to the [`Searcher`](super::Searcher).
#[derive(Clone, Debug)]
pub struct SearchRequest {
    /// Depth 1 is finished whatever the budget, so that there is always a move.
    pub budget: Budget,
    /// The last depth to search, in plies.
    pub depth: Option<u32>,
    pub heuristic: Heuristic,
    /// For [`Heuristic::Net`], in place of the built-in one if it suits the rules.
    pub network: Option<Network>,
    pub pruning: Pruning,
    /// The moves to choose among. If none of them is legal, as when this is empty, all legal moves take part.
    pub moves: Vec<Move>,
}

impl SearchRequest {
    /// No search goes deeper. It is more than any board has cells.
    pub const MAX_DEPTH: u32 = 120;

    /// A search with no other limit.
    pub fn to_depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::new(Budget::unlimited()) }
    }

    /// The strongest search that `budget` allows.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            depth: None,
            heuristic: Heuristic::default(),
            network: None,
            pruning: Pruning::default(),
            moves: Vec::new(),
        }
    }
}

/// The result of the deepest finished iteration, with the nodes of all work so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub depth: u32,
    /// For the side to move.
    pub score: Evaluation,
    pub nodes: u64,
    /// The line that both sides are expected to play. It is never empty.
    pub pv: Vec<Move>,
}

impl Report {
    pub fn best(&self) -> Move {
        self.pv[0]
    }
}
