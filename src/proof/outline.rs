//! The tree of the claims that are still open, and what it suggests about the outcome and the work left.

use super::facts::{Fact, Facts, State};
use crate::{game::Move, solver::Claim};

/// How much a level counts as evidence, against the one above it.
const FADING: f64 = 0.8;
/// What a later move costs, against the mean of those before it, which have filled the table.
const LATER_MOVE: f64 = 0.5;

/// A claim that is not decided.
#[derive(Clone, Debug)]
pub struct Outline {
    pub claim: Claim,
    /// The moves from the root.
    pub path: Vec<Move>,
    /// The fact that has split it. Without one it has no moves yet.
    pub split: Option<Fact>,
    /// The facts about the moves that have failed.
    pub failed: Vec<Fact>,
    /// The other moves, those that are begun first, and then the most promising.
    pub open: Vec<Outline>,
}

impl Outline {
    /// The outline of a claim, or the fact that decides it. Whatever follows from its moves is added to the facts.
    pub fn of(claim: Claim, path: Vec<Move>, facts: &mut Facts) -> Result<Self, Fact> {
        let split = facts.about(&claim);
        let mut outline = Self { claim, path, split, failed: Vec::new(), open: Vec::new() };
        match split {
            None => return Ok(outline),
            Some(fact) if fact.state != State::Split => return Err(fact),
            Some(_) => {}
        }
        let (holds, winning_nodes) = match outline.add_moves(facts) {
            Err(nodes) => (true, nodes),
            Ok(()) if outline.open.is_empty() => (false, 0),
            Ok(()) => return Ok(outline),
        };
        let fact = Fact::new(&claim, State::Decided(holds), outline.spent().saturating_add(winning_nodes));
        facts.add(fact);
        facts.concluded.push(fact);
        Err(fact)
    }

    /// Sorts the moves into failed and open ones, unless one succeeds: then the nodes that it took.
    fn add_moves(&mut self, facts: &mut Facts) -> Result<(), u64> {
        for reply in facts.replies(&self.claim).ok_or(0_u64)? {
            match Self::of(reply, self.path.iter().copied().chain(reply.last).collect(), facts) {
                Ok(open) => self.open.push(open),
                Err(fact) if fact.state == State::Decided(true) => self.failed.push(fact),
                Err(fact) => return Err(fact.nodes),
            }
        }
        // A release with another order of moves may have begun the proof.
        self.open.sort_by_key(|open| open.split.is_none());
        Ok(())
    }

    /// The claim that a depth-first search comes to next.
    pub fn first_leaf(&self) -> &Self {
        self.open.first().map_or(self, Self::first_leaf)
    }

    /// The facts that it is made of, which are all that work on it needs.
    pub fn facts(&self) -> Vec<Fact> {
        let own = self.split.iter().chain(&self.failed).copied();
        own.chain(self.open.iter().flat_map(Self::facts)).collect()
    }

    /// The nodes that have gone into it.
    pub fn spent(&self) -> u64 {
        let own = self.split.iter().chain(&self.failed).map(|fact| fact.nodes);
        own.chain(self.open.iter().map(Self::spent)).fold(0, u64::saturating_add)
    }

    /// Above zero if the claim looks false. The side that reaches its goal mostly does so with the first move that it
    /// tries, so moves that have failed speak against a side.
    fn doubt(&self) -> f64 {
        let begun: Vec<f64> = self.open.iter().filter(|open| open.split.is_some()).map(Self::doubt).collect();
        let moves = (self.failed.len() + self.open.len()).max(1);
        self.failed.len() as f64 / moves as f64
            - FADING * begun.iter().sum::<f64>() / begun.len().max(1) as f64
    }

    pub fn looks_true(&self) -> bool {
        self.doubt() < 0.0
    }

    /// An estimate of the nodes that it still needs, supposing that it `holds` or not.
    pub fn nodes_left(&self, holds: bool) -> f64 {
        match self.open.first() {
            Some(first) if holds && first.split.is_some() => first.nodes_left(false),
            Some(_) if holds => LATER_MOVE * self.spent() as f64,
            _ => self.nodes_left_by_move().iter().sum(),
        }
    }

    /// The same for each open move, supposing that all of them fail.
    pub fn nodes_left_by_move(&self) -> Vec<f64> {
        let begun: Vec<Option<f64>> =
            self.open.iter().map(|open| open.split.map(|_| open.nodes_left(true))).collect();
        let total = self.spent() as f64 + begun.iter().flatten().sum::<f64>();
        let mean = total.max(1.0) / (self.failed.len() + begun.iter().flatten().count()).max(1) as f64;
        begun.into_iter().map(|left| left.unwrap_or(LATER_MOVE * mean)).collect()
    }
}
