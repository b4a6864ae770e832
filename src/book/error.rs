//! Why a book is refused.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{game::Rules, sys::text::Quoted};

/// Why a book is refused.
#[derive(Debug, thiserror::Error)]
#[error("the book {}{fault}", path.as_deref().map_or(String::new(), |path| format!("{} ", Quoted::path(path))))]
pub struct BookError {
    pub(super) path: Option<PathBuf>,
    pub(super) fault: BookFault,
}

#[derive(Debug, thiserror::Error)]
pub enum BookFault {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("cannot be written: {0}")]
    Unwritable(io::Error),
    #[error("is not a book file; make one with fourfall book")]
    NotABook,
    #[error("has format version {0}, and this release reads versions 1 to 4; use a later release")]
    Version(u8),
    #[error("is damaged: {0}; restore it, or make it anew with fourfall book")]
    Damaged(&'static str),
    #[error("is for {0}; ask for those rules, or name another file")]
    OtherRules(Rules),
    #[error("would hold too many positions for the memory; use at most {0} plies on this board")]
    TooDeep(u32),
    #[error("needs more memory than the system gives; the file on disk is whole")]
    NoMemory,
    #[error("cannot be computed: {0}")]
    NoThread(io::Error),
    #[error("is for PopOut, which has no compact format")]
    NotCompactable,
    #[error("exists and is no compact book, so replacing it could lose work; name another file")]
    NotReplaceable,
}

impl BookFault {
    pub fn at(self, path: &Path) -> BookError {
        BookError { path: Some(path.to_owned()), fault: self }
    }
}
