//! The one large block of memory that holds a solver's table, and whose entries are in it.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, atomic::AtomicU64};

use crate::{
    game::{AnyLength, Repetitions, Rules},
    sys::{
        lock::unless_busy,
        memory::{Block, NoMemory},
        time::{Budget, pause},
    },
};

/// The conditions under which a table's entries are true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub rules: Rules,
    pub repetitions: Repetitions,
}

impl From<Rules> for Scope {
    fn from(rules: Rules) -> Self {
        Self { rules, repetitions: Repetitions::none(AnyLength::new(rules)) }
    }
}

#[derive(Default)]
struct State {
    block: Option<Block>,
    /// The scope of the entries; `None` while it is all zeroes.
    scope: Option<Scope>,
    mib: usize,
}

impl State {
    fn allocate(&mut self) -> Result<(), NoMemory> {
        if self.block.is_some() {
            return Ok(());
        }
        let asked = self.mib;
        let (block, granted) = Block::largest(asked);
        *self = Self { block: Some(block), scope: None, mib: granted };
        if granted < asked { Err(NoMemory { asked, granted }) } else { Ok(()) }
    }

    /// Empties the block for another scope. Unmapping is cheaper than zeroing, and gives the pages back.
    fn hand_over(&mut self, scope: Option<&Scope>) {
        if self.scope.as_ref() != scope {
            self.block.take_if(|_| self.scope.is_some());
            self.allocate().unwrap_or_else(|error| log::warn!("{error}"));
            self.scope = scope.cloned();
        }
    }
}

/// A block that serves one [`Scope`] at a time, on any number of threads.
pub struct Storage(RwLock<State>);

/// The use of the block. Work in another scope waits until every lease has ended.
pub struct Lease<'a>(RwLockReadGuard<'a, State>);

impl Storage {
    pub fn new(mib: usize) -> Self {
        Self(RwLock::new(State { mib: mib.max(1), ..State::default() }))
    }

    /// Maps the block unless that is done. After an error a smaller block serves.
    pub fn allocate(&mut self) -> Result<(), NoMemory> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).allocate()
    }

    /// Forgets every entry, unless the block is in use.
    pub fn clear(&self) {
        if let Some(mut state) = unless_busy(self.0.try_write()) {
            state.hand_over(None);
        }
    }

    /// The block, holding zeroes and what earlier leases in the same scope left there; or `None` if work in
    /// another scope keeps it until `budget` is spent.
    pub fn lease(&self, scope: &Scope, budget: &Budget) -> Option<Lease<'_>> {
        loop {
            if let Some(state) =
                unless_busy(self.0.try_read()).filter(|state| state.scope.as_ref() == Some(scope))
            {
                return Some(Lease(state));
            }
            match unless_busy(self.0.try_write()) {
                Some(mut state) => state.hand_over(Some(scope)),
                None if budget.is_spent(0) => return None,
                None => pause(),
            }
        }
    }
}

impl Lease<'_> {
    pub fn words(&self) -> &[AtomicU64] {
        self.0.block.as_ref().map_or(&[], Block::words)
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::atomic::Ordering, time::Duration};

    use super::*;
    use crate::{game::Variant, sys::memory::MIB};

    /// A lease that does not wait.
    fn lease(storage: &Storage, variant: Variant) -> Option<Lease<'_>> {
        let budget = Budget { time: Some(Duration::ZERO), ..Budget::unlimited() };
        storage.lease(&Rules::default().with_variant(variant).into(), &budget)
    }

    #[test]
    fn only_other_rules_wait_and_no_longer_than_their_budget() {
        let storage = Storage::new(1);
        let _held = lease(&storage, Variant::Classic);
        assert!(lease(&storage, Variant::Classic).is_some() && lease(&storage, Variant::PopOut).is_none());
    }

    #[test]
    fn entries_last_until_the_rules_change() {
        let storage = Storage::new(1);
        lease(&storage, Variant::Classic).unwrap().words()[5].store(9, Ordering::Relaxed);
        assert_eq!(lease(&storage, Variant::Classic).unwrap().words()[5].load(Ordering::Relaxed), 9);
        assert_eq!(lease(&storage, Variant::PopOut).unwrap().words()[5].load(Ordering::Relaxed), 0);
    }

    #[test]
    fn an_impossible_size_is_an_error_and_a_smaller_block_serves() {
        let mut storage = Storage::new(usize::MAX / 2);
        let error = storage.allocate().unwrap_err();
        assert_eq!(lease(&storage, Variant::Classic).unwrap().words().len(), error.granted * MIB / 8);
    }
}
