//! Versions 1 and 3: every entry with its key and what it cost. It suits any game, and a book that is still growing.
//!
//! The entries come by rising key. Each is the key in whole bytes, the high one first, and the two bytes of a [`BookEntry`].
//! A key has `rows + 1` bits for each column, the left column lowest. From the bottom, a disc of the side to move is 1 and
//! one of the other side is 0, and a single 1 follows the top disc. Of a position and its mirror image, the smaller is stored.

use std::collections::TryReserveError;

use super::{BookEntry, BookFault};
use crate::{
    game::{Position, PositionKey, Rules, Size},
    value::Verdict,
};

/// The bytes between the header and the checksum.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub rules: Rules,
    pub bytes: &'a [u8],
}

fn key_bytes(size: Size) -> usize {
    (size.columns() * (size.rows() + 1)).div_ceil(8) as usize
}

/// The entries must come by rising key.
pub fn write(
    size: Size,
    entries: impl Iterator<Item = (PositionKey, BookEntry)>,
    bytes: &mut Vec<u8>,
) -> Result<(), TryReserveError> {
    for (key, entry) in entries {
        bytes.try_reserve(key_bytes(size) + 2)?;
        bytes.extend(&key.0.to_be_bytes()[size_of::<PositionKey>() - key_bytes(size)..]);
        bytes.extend([entry.plies as u8, entry.effort]);
    }
    Ok(())
}

impl Listing<'_> {
    fn entry_bytes(self) -> usize {
        key_bytes(self.rules.size()) + 2
    }

    fn len(self) -> usize {
        self.bytes.len() / self.entry_bytes()
    }

    fn at(self, index: usize) -> (PositionKey, BookEntry) {
        let (key, rest) = self.bytes[index * self.entry_bytes()..].split_at(key_bytes(self.rules.size()));
        let key = key.iter().fold(0, |key, &byte| key << 8 | u128::from(byte));
        (PositionKey(key), BookEntry { plies: rest[0] as i8, effort: rest[1] })
    }

    pub fn entries(self) -> impl Iterator<Item = (PositionKey, BookEntry)> {
        (0..self.len()).map(move |index| self.at(index))
    }

    pub fn verdict(self, position: &Position) -> Option<Verdict> {
        let index = super::rank::find(0..self.len(), position.symmetric_key(), |index| self.at(index).0)?;
        self.at(index).1.verdict()
    }

    pub fn check(self) -> Result<(), BookFault> {
        if !self.bytes.len().is_multiple_of(self.entry_bytes()) {
            return Err(BookFault::Damaged("it ends within an entry"));
        }
        if !self.entries().is_sorted_by(|(one, _), (next, _)| one < next) {
            return Err(BookFault::Damaged("its entries are out of order"));
        }
        self.entries().try_for_each(|(key, entry)| {
            let position = Position::from_key(self.rules, key)
                .filter(|position| position.symmetric_key() == key && position.can_go_on())
                .ok_or(BookFault::Damaged("a key is out of range"))?;
            let most = if self.rules.variant().has_pops() {
                u32::MAX
            } else {
                self.rules.size().cells() - position.discs()
            };
            match entry.verdict() {
                Some(verdict) if !verdict.is_within(most) => {
                    Err(BookFault::Damaged("a result is out of range"))
                }
                Some(verdict)
                    if verdict.plies().is_some_and(|plies| Verdict::after_plies(plies) != verdict) =>
                {
                    Err(BookFault::Damaged("a result has the wrong parity"))
                }
                _ => Ok(()),
            }
        })
    }
}
