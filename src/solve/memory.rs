//! The one large block of memory that holds a solver's table.

use std::{
    sync::{PoisonError, RwLock, RwLockReadGuard, TryLockError, TryLockResult, atomic::AtomicU64},
    time::Duration,
};

use memmap2::{MmapMut, MmapRaw};

use crate::{
    game::{Position, Size, Variant},
    search::Budget,
};

const MIB: usize = 1 << 20;
const HUGE_PAGE: usize = 2 * MIB;

/// The system refused the memory that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table of {asked} MiB is more than this system gives; using {granted} MiB, or set a smaller Hash")]
pub struct NoMemory {
    pub asked: usize,
    pub granted: usize,
}

/// The rules under which a table's entries are true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tenant {
    pub variant: Variant,
    pub size: Size,
    /// The PopOut positions that count as draws because the game's record holds them twice, in a fixed order.
    pub drawn: Vec<Position>,
}

/// Zeroed words that threads may share. The system backs a page only when it is first touched.
pub struct Block(Storage);

enum Storage {
    Mapped(MmapRaw),
    /// The last resort when the system maps nothing.
    Heap(Box<[AtomicU64]>),
}

impl Block {
    fn map(mib: usize) -> Option<Self> {
        // The extra page lets the words start on a huge page's boundary.
        let map = MmapMut::map_anon(mib.checked_mul(MIB)?.checked_add(HUGE_PAGE)?).ok()?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Some(Self(Storage::Mapped(map.into())))
    }

    /// The largest block up to `mib` that the system gives, and its size.
    fn largest(mib: usize) -> (Self, usize) {
        // A block that only just fits would make the rest of the program fail.
        const MOST_ROOM_MIB: usize = 96;
        std::iter::successors(Some(mib), |mib| Some(mib / 2))
            .take_while(|&mib| mib > 0)
            .filter(|&mib| Self::map(mib.saturating_add(mib.min(MOST_ROOM_MIB))).is_some())
            .find_map(|mib| Some((Self::map(mib)?, mib)))
            .unwrap_or_else(|| (Self(Storage::Heap((0..MIB / 8).map(|_| AtomicU64::new(0)).collect())), 1))
    }

    pub fn smallest() -> Self {
        Self::largest(1).0
    }

    /// At least 1 MiB of words.
    pub fn words(&self) -> &[AtomicU64] {
        match &self.0 {
            Storage::Heap(words) => words,
            Storage::Mapped(map) => {
                let padding = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
                let words = (map.len() - HUGE_PAGE) / size_of::<AtomicU64>();
                // SAFETY: the padding is under one huge page, so the words lie inside the map, which lives as long
                // as `self`. They are aligned, start as zeroes, and are reached only as atomics.
                unsafe { std::slice::from_raw_parts(map.as_mut_ptr().add(padding).cast(), words) }
            }
        }
    }
}

#[derive(Default)]
struct State {
    block: Option<Block>,
    /// Whose entries the block holds; `None` while it is all zeroes.
    tenant: Option<Tenant>,
    mib: usize,
}

impl State {
    fn allocate(&mut self) -> Result<(), NoMemory> {
        if self.block.is_some() {
            return Ok(());
        }
        let asked = self.mib;
        let (block, granted) = Block::largest(asked);
        *self = Self { block: Some(block), tenant: None, mib: granted };
        if granted < asked { Err(NoMemory { asked, granted }) } else { Ok(()) }
    }

    fn admit(&mut self, tenant: &Tenant) {
        if self.tenant.as_ref() != Some(tenant) {
            self.evict();
            if let Err(error) = self.allocate() {
                log::warn!("{error}");
            }
            self.tenant = Some(tenant.clone());
        }
    }

    /// Unmapping is cheaper than zeroing, and gives the pages back.
    fn evict(&mut self) {
        if self.tenant.take().is_some() {
            self.block = None;
            if let Err(error) = self.allocate() {
                log::warn!("{error}");
            }
        }
    }
}

/// A block that serves one [`Tenant`] at a time, on any number of threads.
pub struct Memory(RwLock<State>);

/// The use of the block. Another tenant waits until every lease has ended.
pub struct Lease<'a>(RwLockReadGuard<'a, State>);

impl Memory {
    pub fn new(mib: usize) -> Self {
        Self(RwLock::new(State { mib: mib.max(1), ..State::default() }))
    }

    /// Maps the block unless that is done. After an error a smaller block serves.
    pub fn allocate(&mut self) -> Result<(), NoMemory> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).allocate()
    }

    /// Forgets every entry.
    pub fn clear(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).evict();
    }

    /// The block, holding zeroes and what earlier leases for an equal tenant left there; or `None` if another tenant
    /// keeps it until `budget` is spent.
    pub fn lease(&self, tenant: &Tenant, budget: &Budget) -> Option<Lease<'_>> {
        loop {
            if let Some(state) =
                unless_busy(self.0.try_read()).filter(|state| state.tenant.as_ref() == Some(tenant))
            {
                return Some(Lease(state));
            }
            match unless_busy(self.0.try_write()) {
                Some(mut state) => state.admit(tenant),
                None if budget.is_spent(0) => return None,
                None => std::thread::sleep(Duration::from_micros(100)),
            }
        }
    }
}

/// The guard of a lock that was free. A panic elsewhere leaves tables sound, so poison does not count.
pub fn unless_busy<G>(attempt: TryLockResult<G>) -> Option<G> {
    match attempt {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

/// Whether the system would give `mib` MiB more just now.
pub fn has_room_for(mib: usize) -> bool {
    MmapMut::map_anon(mib * MIB).is_ok()
}

impl Lease<'_> {
    pub fn words(&self) -> &[AtomicU64] {
        self.0.block.as_ref().map_or(&[], Block::words)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use super::*;

    /// A lease that does not wait.
    fn lease(memory: &Memory, variant: Variant) -> Option<Lease<'_>> {
        let budget = Budget { time: Some(Duration::ZERO), ..Budget::unlimited() };
        memory.lease(&Tenant { variant, size: Size::STANDARD, drawn: Vec::new() }, &budget)
    }

    #[test]
    fn only_another_tenant_waits_and_no_longer_than_its_budget() {
        let memory = Memory::new(1);
        let _held = lease(&memory, Variant::Classic);
        assert!(lease(&memory, Variant::Classic).is_some() && lease(&memory, Variant::PopOut).is_none());
    }

    #[test]
    fn entries_last_until_the_tenant_changes() {
        let memory = Memory::new(1);
        lease(&memory, Variant::Classic).unwrap().words()[5].store(9, Ordering::Relaxed);
        assert_eq!(lease(&memory, Variant::Classic).unwrap().words()[5].load(Ordering::Relaxed), 9);
        assert_eq!(lease(&memory, Variant::PopOut).unwrap().words()[5].load(Ordering::Relaxed), 0);
    }

    #[test]
    fn an_impossible_size_is_an_error_and_a_smaller_block_serves() {
        let mut memory = Memory::new(usize::MAX / 2);
        let error = memory.allocate().unwrap_err();
        assert_eq!(lease(&memory, Variant::Classic).unwrap().words().len(), error.granted * MIB / 8);
    }
}
