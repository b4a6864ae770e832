//! Asking the system for much memory, or for threads, in a way that can fail without ending the process.

use std::sync::atomic::AtomicU64;

pub const MIB: usize = 1 << 20;
/// The golden ratio, which spreads keys over a table.
pub const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The system refused the table that was asked for, and a smaller one serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table of {asked} MiB is more than this system gives; using {granted} MiB, or set a smaller Hash")]
#[non_exhaustive]
pub struct NoMemory {
    /// The size that was wanted, in MiB.
    pub asked: usize,
    /// The size in use, in MiB.
    pub granted: usize,
}

/// Zeroed words that threads may share. The system backs a page only when it is first touched.
pub enum Block {
    #[cfg(not(target_family = "wasm"))]
    Pages(system::Pages),
    /// In wasm, and as the last resort when the system maps nothing.
    Heap(Box<[AtomicU64]>),
}

impl Block {
    /// The largest block up to `mib` that the system gives, and its size.
    pub fn largest(mib: usize) -> (Self, usize) {
        // A block that only just fits would make the rest of the program fail.
        const MOST_ROOM_MIB: usize = 96;
        std::iter::successors(Some(mib), |mib| Some(mib / 2))
            .take_while(|&mib| mib > 0)
            .filter(|&mib| has_room_for(mib.saturating_add(mib.min(MOST_ROOM_MIB))))
            .find_map(|mib| Some((system::allocate(mib.checked_mul(MIB)?)?, mib)))
            .unwrap_or_else(|| (Self::on_the_heap(MIB), 1))
    }

    fn on_the_heap(bytes: usize) -> Self {
        Self::Heap((0..bytes / size_of::<AtomicU64>()).map(|_| AtomicU64::new(0)).collect())
    }

    /// At least 1 MiB of words.
    pub fn words(&self) -> &[AtomicU64] {
        match self {
            Self::Heap(words) => words,
            #[cfg(not(target_family = "wasm"))]
            Self::Pages(pages) => pages.words(),
        }
    }
}

/// Whether the system would give `mib` MiB more just now.
pub fn has_room_for(mib: usize) -> bool {
    mib.checked_mul(MIB).is_some_and(system::has_room_for)
}

/// How many of `wanted` threads can run, the caller's included, and so at least one.
///
/// A thread that starts but then finds no memory aborts the process, so the room is looked for beforehand.
pub fn threads_that_fit(wanted: usize) -> usize {
    /// A stack, a thread's own table, and the 64 MiB of addresses that glibc's allocator sets aside for a thread.
    const THREAD_MIB: usize = 72;
    const SPARE_MIB: usize = 32;
    let fits =
        |threads: &usize| system::can_start(((threads - 1) * THREAD_MIB + SPARE_MIB).saturating_mul(MIB));
    let threads = (2..=wanted).rev().find(fits).unwrap_or(1);
    if threads < wanted {
        log::warn!("there is memory for only {threads} of {wanted} threads");
    }
    threads
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::sync::atomic::AtomicU64;

    use memmap2::{MmapMut, MmapOptions, MmapRaw};

    const HUGE_PAGE: usize = 2 * super::MIB;

    pub struct Pages(MmapRaw);

    pub fn allocate(bytes: usize) -> Option<super::Block> {
        // The extra page lets the words start on a huge page's boundary.
        let map = MmapMut::map_anon(bytes.checked_add(HUGE_PAGE)?).ok()?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Some(super::Block::Pages(Pages(map.into())))
    }

    impl Pages {
        pub fn words(&self) -> &[AtomicU64] {
            let padding = self.0.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
            let words = (self.0.len() - HUGE_PAGE) / size_of::<AtomicU64>();
            // SAFETY: the padding is under one huge page, so the words lie inside the map, which lives as long
            // as `self`. They are aligned, start as zeroes, and are reached only as atomics.
            unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().add(padding).cast(), words) }
        }
    }

    pub fn has_room_for(bytes: usize) -> bool {
        MmapMut::map_anon(bytes).is_ok()
    }

    /// Threads take far more addresses than memory, so only the addresses are asked for.
    pub fn can_start(bytes: usize) -> bool {
        MmapOptions::new().len(bytes).no_reserve_swap().map_anon().is_ok()
    }
}

#[cfg(target_family = "wasm")]
mod system {
    pub fn allocate(bytes: usize) -> Option<super::Block> {
        Some(super::Block::on_the_heap(bytes))
    }

    pub fn has_room_for(bytes: usize) -> bool {
        Vec::<u8>::new().try_reserve_exact(bytes).is_ok()
    }

    pub fn can_start(_bytes: usize) -> bool {
        false
    }
}
