//! Writing a finished classic book in the compact format.

use std::path::Path;

use super::reserve;
use crate::{
    book::{Book, BookError, BookFault, Format},
    game::Position,
};

/// Which entries to keep.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    /// None of fewer plies.
    pub from_ply: u32,
    /// All of up to this many plies.
    pub plies: u32,
    /// Past `plies`, those that took at least this many nodes.
    pub slow_nodes: Option<u64>,
}

/// Writes some of the book at `source` to `target`, and returns how many positions and bytes that was.
pub fn compact(source: &Path, target: &Path, selection: Selection) -> Result<(usize, usize), BookError> {
    let book = Book::open(source)?;
    if book.variant().has_pops() {
        return Err(BookFault::NotCompactable.at(source));
    }
    let (file, earlier) = reserve(target).map_err(|fault| {
        if matches!(fault, BookFault::NotABook) { BookFault::NotReplaceable } else { fault }.at(target)
    })?;
    if earlier.is_some_and(|earlier| earlier.format() != Format::Compact) {
        return Err(BookFault::NotReplaceable.at(target));
    }
    let Selection { from_ply, plies, slow_nodes } = selection;
    let mut count = 0;
    let entries = book
        .entries()
        .filter(|&(key, entry)| {
            let ply = Position::from_key(book.rules(), key).map_or(0, |position| position.discs());
            let is_wanted = ply <= plies || slow_nodes.is_some_and(|slow| entry.nodes() >= slow);
            ply >= from_ply && is_wanted && entry.verdict().is_some()
        })
        .inspect(|_| count += 1);
    let bytes = Book::write(Format::Compact, book.rules(), entries).map_err(|fault| fault.at(source))?;
    file.replace(&*bytes).map_err(|error| BookFault::Unwritable(error).at(target))?;
    Ok((count, bytes.len()))
}
