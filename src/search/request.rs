//! What a search is asked, and what it answers.

use super::minimax::{Pruning, Techniques};
use crate::{
    eval::{Heuristic, Judge},
    game::{Move, Rules},
    sys::{counter::Pulse, time::Budget},
    value::Evaluation,
};

/// No search goes deeper. It is more than any board has cells.
pub const MAX_DEPTH: u32 = 120;

#[derive(Clone)]
pub struct SearchRequest {
    /// Depth 1 is finished whatever the budget, so that there is always a move.
    pub budget: Budget,
    /// The last depth to search, in plies.
    pub depth: u32,
    pub judge: Judge,
    pub focus: Focus,
    /// Only the selective search uses several.
    pub threads: usize,
    /// Only minimax can do without some.
    pub techniques: Techniques,
}

impl SearchRequest {
    /// For the best move, with no other limit than the depth.
    pub fn new(heuristic: Heuristic, rules: Rules, depth: u32) -> Self {
        let (judge, techniques) = (Judge::new(heuristic, rules, None), Pruning::Full.techniques());
        Self { budget: Budget::unlimited(), depth, judge, focus: Focus::Best, threads: 1, techniques }
    }
}

/// Which moves need an exact score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Best,
    All,
}

/// What the search thinks of one move at the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub mv: Move,
    /// For the side that makes the move. Under [`Focus::Best`] all but the best are only upper bounds.
    pub score: Evaluation,
    /// The last depth that was finished for this move. It is 0 before any search.
    pub depth: u32,
    /// The principal variation: the move, and the play that is expected after it.
    pub pv: Vec<Move>,
    /// A few `cp` that the score includes, so that chance can decide among moves that are as good as equal.
    pub bonus: i32,
}

impl Estimate {
    pub fn new(mv: Move) -> Self {
        Self { mv, score: Evaluation::DRAW, depth: 0, pv: vec![mv], bonus: 0 }
    }
}

/// Hears of the best move at each depth, and at least twice a second.
pub type Report<'a> = &'a mut dyn FnMut(Pulse<Estimate>);
