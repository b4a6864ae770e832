//! What outlives a game.

use std::{path::PathBuf, time::Duration};

use crate::{
    game::{Size, SizeError, Variant},
    search::Seed,
    solve::{BookError, Solver},
};

#[derive(Clone, Debug)]
pub struct Options {
    pub variant: Variant,
    /// The size of new games. One that starts from a FEN has its own.
    pub size: Size,
    pub hash_mib: usize,
    pub threads: usize,
    pub own_book: bool,
    pub seed: Seed,
    /// What a move loses on its way to whoever keeps the clock.
    pub move_overhead: Duration,
}

impl Options {
    pub const MAX_HASH_MIB: u64 = 1 << 25;
    pub const MAX_THREADS: u64 = 256;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            size: Size::default(),
            hash_mib: Solver::DEFAULT_HASH_MIB,
            threads: 1,
            own_book: true,
            seed: Seed::default(),
            move_overhead: Duration::from_millis(20),
        }
    }
}

/// Why an option keeps its old value.
#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Book(#[from] BookError),
}

/// A new value for one option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Variant(Variant),
    Width(u32),
    Height(u32),
    Hash(usize),
    Threads(usize),
    OwnBook(bool),
    BookFile(Option<PathBuf>),
    Seed(Seed),
    MoveOverhead(Duration),
}
