//! What a search has lately cost at each distance from its target.

use super::score::Target;

/// Running means over the nodes that reached their target by searching some child.
pub struct Costs([u64; 128]);

impl Costs {
    pub fn new() -> Self {
        Self(std::array::from_fn(|plies| usual_cost(plies as u32)))
    }

    #[inline(always)]
    pub fn at(&self, target: Target) -> u64 {
        self.0[target.plies as usize % self.0.len()]
    }

    #[inline(always)]
    pub fn note(&mut self, target: Target, nodes: u64) {
        let cost = self.at(target);
        self.0[target.plies as usize % self.0.len()] = cost - cost / 8 + nodes / 8;
    }
}

/// What to expect at first: three more plies take four times the nodes.
pub fn usual_cost(plies: u32) -> u64 {
    1 << (plies.saturating_sub(16) * 2 / 3).min(24)
}
