//! What the solvers of both variants search with.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, AtomicU64},
};

use super::table::Storage;
use crate::{
    game::Rules,
    sys::{memory::Block, simd::InstructionSet},
};

pub struct Resources {
    pub storage: Storage,
    pub local_tables: LocalTables,
    pub instructions: InstructionSet,
    /// Whether a proof has filled its memory since anyone last asked.
    pub has_run_out: AtomicBool,
}

impl Resources {
    pub fn new(hash_mib: usize) -> Self {
        Self {
            storage: Storage::new(hash_mib),
            local_tables: LocalTables::default(),
            instructions: InstructionSet::chosen(),
            has_run_out: AtomicBool::new(false),
        }
    }

    pub fn clear(&self) {
        self.storage.clear();
        self.local_tables.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

/// The threads' own tables, kept from one request to the next.
#[derive(Default)]
pub struct LocalTables(Mutex<Vec<(Rules, Block)>>);

impl LocalTables {
    pub fn lend<T>(&self, rules: Rules, work: impl FnOnce(&[AtomicU64]) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop().filter(|(kept_for, _)| *kept_for == rules);
        let (_, block) = kept.unwrap_or_else(|| (rules, Block::smallest()));
        let result = work(block.words());
        idle().push((rules, block));
        result
    }
}
