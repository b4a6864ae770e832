//! What a solver is asked, and what it answers.

use crate::{
    game::Move,
    sys::{
        counter::{Counter, Pulse},
        time::Budget,
    },
    value::{Bounds, Verdict},
};

/// How much has to be proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Who wins.
    Weak,
    /// Who wins, and in how many plies.
    Exact,
}

impl Precision {
    /// Whether a verdict says all that is asked.
    pub(crate) fn is_met_by(self, verdict: Verdict) -> bool {
        verdict.is_exact() || self == Self::Weak && verdict.is_proved()
    }

    /// No more of a verdict than is asked.
    pub(crate) fn of(self, verdict: Verdict) -> Verdict {
        if self == Self::Weak { verdict.without_length() } else { verdict }
    }
}

/// One question to the solver.
#[derive(Clone, Debug)]
pub struct ProofRequest {
    pub budget: Budget,
    /// Look only for wins and losses within this many plies.
    pub depth: Option<u32>,
    pub precision: Precision,
    /// Whether a best move is wanted besides the verdict, which can cost more search.
    pub wants_move: bool,
    /// The exact verdict, if it is known already. Finding a move that achieves it then ends the search.
    pub expected: Option<Verdict>,
    /// In PopOut, the nodes that the search for a shortest win gets before the search for draws and long wins joins in.
    pub head_start: u64,
    pub use_book: bool,
    /// How many threads work on this position, the caller's included.
    pub threads: usize,
}

impl ProofRequest {
    /// The exact verdict alone, on one thread and without the book.
    pub fn exact(budget: Budget) -> Self {
        Self {
            budget,
            depth: None,
            precision: Precision::Exact,
            wants_move: false,
            expected: None,
            head_start: 1_000_000,
            use_book: false,
            threads: 1,
        }
    }
}

/// The solver's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// What is proved, for the side to move.
    pub verdict: Verdict,
    /// A move that achieves the verdict, if one was wanted and is known.
    pub best: Option<Move>,
    /// The positions that the search visited.
    pub nodes: u64,
}

impl Solution {
    pub(super) fn new(verdict: Verdict, best: Option<Move>) -> Self {
        Self { verdict, best, nodes: 0 }
    }

    pub(super) fn unknown(refuted: u32) -> Self {
        Self::new(Verdict::Unknown { refuted }, None)
    }

    /// The better of two answers to one question, with the nodes of both.
    pub(super) fn improved_by(self, other: Self) -> Self {
        let better = if other.verdict.improves_on(self.verdict) { other } else { self };
        Self { nodes: self.nodes + other.nodes, ..better }
    }
}

/// One of the questions that a proof asks in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// The length in plies of the wins being looked for.
    pub depth: u32,
    /// What the earlier ones have shown.
    pub known: Bounds,
}

pub type ProofProgress = Pulse<Stage>;
pub type NodeCounter<'a> = Counter<'a, Stage>;
