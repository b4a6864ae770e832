//! What a search has lately met at each distance from its target.

use super::score::Target;
use crate::game::Cells;

/// The nodes that reached their target by searching some child.
#[derive(Clone, Copy)]
pub struct Successes<C> {
    /// A running mean of the nodes that they took.
    pub cost: u64,
    /// The drop that the latest one succeeded with. Its neighbours in the tree often do so too.
    pub killer: C,
}

pub struct History<C>([Successes<C>; 128]);

impl<C: Cells> History<C> {
    pub fn new() -> Self {
        Self(std::array::from_fn(|plies| Successes { cost: usual_cost(plies as u32), killer: C::NONE }))
    }

    #[inline(always)]
    pub fn at(&self, target: Target) -> Successes<C> {
        self.0[target.plies as usize % self.0.len()]
    }

    #[inline(always)]
    pub fn note(&mut self, target: Target, killer: C, nodes: u64) {
        let cost = self.at(target).cost;
        self.0[target.plies as usize % self.0.len()] =
            Successes { cost: cost - cost / 8 + nodes / 8, killer };
    }
}

/// What to expect with no history: three more plies take four times the nodes.
pub fn usual_cost(plies: u32) -> u64 {
    1 << (plies.saturating_sub(16) * 2 / 3).min(24)
}
