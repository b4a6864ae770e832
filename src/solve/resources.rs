//! What the solvers of both variants search with.

use std::sync::{Mutex, PoisonError, atomic::AtomicU64};

use super::{lanes::InstructionSet, table::Storage};
use crate::{game::Size, memory::Block};

pub struct Resources {
    pub storage: Storage,
    pub local_tables: LocalTables,
    pub instructions: InstructionSet,
}

impl Resources {
    pub fn new(hash_mib: usize) -> Self {
        Self {
            storage: Storage::new(hash_mib),
            local_tables: LocalTables::default(),
            instructions: InstructionSet::chosen(),
        }
    }

    pub fn clear(&self) {
        self.storage.clear();
        self.local_tables.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

/// The threads' own tables, kept from one request to the next.
#[derive(Default)]
pub struct LocalTables(Mutex<Vec<(Size, Block)>>);

impl LocalTables {
    pub fn lend<T>(&self, size: Size, work: impl FnOnce(&[AtomicU64]) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop().filter(|(kept_for, _)| *kept_for == size);
        let (_, block) = kept.unwrap_or_else(|| (size, Block::smallest()));
        let result = work(block.words());
        idle().push((size, block));
        result
    }
}
