//! The one large block of memory that holds a solver's table.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, atomic::AtomicU64};

use memmap2::{MmapMut, MmapRaw};

use crate::game::{Position, Size, Variant};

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

    /// The block, holding zeroes and what earlier leases for an equal tenant left there.
    pub fn lease(&self, tenant: &Tenant) -> Lease<'_> {
        loop {
            let state = self.0.read().unwrap_or_else(PoisonError::into_inner);
            if state.tenant.as_ref() == Some(tenant) {
                return Lease(state);
            }
            drop(state);
            let mut state = self.0.write().unwrap_or_else(PoisonError::into_inner);
            if state.tenant.as_ref() != Some(tenant) {
                state.evict();
                if let Err(error) = state.allocate() {
                    log::warn!("{error}");
                }
                state.tenant = Some(tenant.clone());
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
    use std::sync::atomic::Ordering;

    use super::*;

    fn tenant(variant: Variant) -> Tenant {
        Tenant { variant, size: Size::STANDARD, drawn: Vec::new() }
    }

    #[test]
    fn entries_last_until_the_tenant_changes() {
        let memory = Memory::new(1);
        memory.lease(&tenant(Variant::Classic)).words()[5].store(9, Ordering::Relaxed);
        assert_eq!(memory.lease(&tenant(Variant::Classic)).words()[5].load(Ordering::Relaxed), 9);
        assert_eq!(memory.lease(&tenant(Variant::PopOut)).words()[5].load(Ordering::Relaxed), 0);
    }

    #[test]
    fn an_impossible_size_is_an_error_and_a_smaller_block_serves() {
        let mut memory = Memory::new(usize::MAX / 2);
        let error = memory.allocate().unwrap_err();
        assert_eq!(memory.lease(&tenant(Variant::Classic)).words().len(), error.granted * MIB / 8);
    }
}
