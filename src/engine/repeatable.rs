//! An engine whose answer depends on its question alone.

use super::Engine;

impl Engine {
    /// A new engine for one question of up to `nodes`, with a table that is large enough for them, but not over
    /// `most_mib`. It is quick to make, and on one thread its answer is the same on every machine.
    pub fn for_nodes(nodes: u64, most_mib: usize) -> Self {
        const NODES_A_MIB: u64 = 1 << 15;
        let mut engine = Self::new();
        let mib = (nodes / NODES_A_MIB).max(2).min(most_mib as u64);
        _ = engine.set_hash(mib as usize);
        engine
    }
}
