//! What a book says of one position.

use std::collections::BTreeMap;

use crate::{game::PositionKey, value::Verdict};

/// The verdict of a position that was tried but not proved.
const UNPROVED: i8 = i8::MIN;

/// By [`Position::symmetric_key`](crate::game::Position::symmetric_key).
pub type BookEntries = BTreeMap<PositionKey, BookEntry>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookEntry {
    /// Plies to the end, negative for a loss and 0 for a draw and -128 if unproved.
    pub(super) plies: i8,
    /// Four times the binary logarithm of the nodes that the proof took, or 255 if it followed from other entries.
    pub(super) effort: u8,
}

impl BookEntry {
    pub fn new(verdict: Verdict, nodes: u64) -> Self {
        let plies = match verdict {
            Verdict::Win { plies: Some(plies @ ..=127) } => plies as i8,
            Verdict::Loss { plies: Some(plies @ ..=127) } => -(plies as i8),
            Verdict::Draw => 0,
            _ => UNPROVED,
        };
        Self { plies, effort: (4.0 * (nodes as f64).log2()) as u8 }
    }

    pub fn verdict(self) -> Option<Verdict> {
        let plies = Some(self.plies.unsigned_abs().into());
        match self.plies {
            UNPROVED => None,
            0 => Some(Verdict::Draw),
            1.. => Some(Verdict::Win { plies }),
            _ => Some(Verdict::Loss { plies }),
        }
    }

    /// Roughly the nodes that the proof took.
    pub fn nodes(self) -> u64 {
        (f64::from(self.effort) / 4.0).exp2() as u64
    }
}
