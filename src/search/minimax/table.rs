//! What one search has found out about the positions it met.
//!
//! An entry belongs to a position at one distance from the root. In PopOut a position recurs at other distances,
//! where its score to the horizon differs; keeping them apart keeps the score that of plain minimax.

use crate::{
    game::{Column, Move},
    sys::memory::{Bytes, zeroed_bytes},
    value::{Bound, Evaluation, Window},
};

const BYTES: usize = 16 << 20;

/// ```text
/// byte  0..16  16   17..19      19..21  21     22     23
///       key    ply  generation  score   depth  bound  move
/// ```
type Slot = [u8; 24];
const TAG_BYTES: usize = 19;

/// A position, whole, and its distance from the root.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub position: u128,
    pub ply: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transposition {
    pub score: Evaluation,
    pub bound: Bound,
    pub depth: u32,
    pub best: Move,
}

impl Transposition {
    /// Whether a search to `depth` would only find again that the score lies outside `window`. A forced win or
    /// loss holds at every greater depth.
    #[inline(always)]
    pub fn settles(self, depth: u32, window: Window) -> bool {
        let Self { score, bound, .. } = self;
        let same_depth = self.depth == depth;
        score >= window.beta && bound != Bound::AtMost && (same_depth || score.is_win())
            || score <= window.alpha && bound != Bound::AtLeast && (same_depth || score.is_loss())
    }
}

/// A transposition table. Its memory comes from the system a page at a time, as entries are written.
#[derive(Debug, Default)]
pub struct SearchTable {
    memory: Option<Bytes>,
    /// Entries of any other generation count as absent, which spares each search a wipe.
    generation: u16,
}

impl SearchTable {
    /// Forgets every entry. If the system has no memory to give, the table stays empty.
    pub fn renew(&mut self) {
        if self.memory.is_none() || self.generation == u16::MAX {
            self.generation = 0;
            self.memory = zeroed_bytes(BYTES);
            if self.memory.is_none() {
                log::warn!("searching without a table, for lack of memory");
            }
        }
        self.generation += 1;
    }

    #[inline]
    pub fn get(&mut self, key: Key) -> Option<Transposition> {
        let tag = self.tag(key);
        let &mut [ref found @ .., low, high, depth, bound, best] = self.slot(key)?;
        (*found == tag).then(|| Transposition {
            score: Evaluation(i16::from_le_bytes([low, high])),
            bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact][usize::from(bound)],
            depth: depth.into(),
            best: unpack(best),
        })
    }

    #[inline]
    pub fn put(&mut self, key: Key, entry: Transposition) {
        let tag = self.tag(key);
        let [low, high] = entry.score.0.to_le_bytes();
        if let Some(slot) = self.slot(key) {
            slot[..TAG_BYTES].copy_from_slice(&tag);
            slot[TAG_BYTES..].copy_from_slice(&[
                low,
                high,
                entry.depth as u8,
                entry.bound as u8,
                pack(entry.best),
            ]);
        }
    }

    #[inline(always)]
    fn tag(&self, key: Key) -> [u8; TAG_BYTES] {
        let mut tag = [0; TAG_BYTES];
        tag[..16].copy_from_slice(&key.position.to_le_bytes());
        tag[16] = key.ply as u8;
        tag[17..].copy_from_slice(&self.generation.to_le_bytes());
        tag
    }

    #[inline(always)]
    fn slot(&mut self, key: Key) -> Option<&mut Slot> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let stir = |word: u64| (word ^ word >> 29).wrapping_mul(GOLDEN_RATIO);
        let hash = stir(stir((key.position >> 64) as u64 ^ u64::from(key.ply)) ^ key.position as u64);
        let (slots, _) = self.memory.as_mut()?.as_chunks_mut();
        let index = (hash >> 32) * slots.len() as u64 >> 32;
        slots.get_mut(index as usize)
    }
}

#[inline(always)]
fn pack(mv: Move) -> u8 {
    match mv {
        Move::Drop(column) => column.index() as u8,
        Move::Pop(column) => 0x10 | column.index() as u8,
        Move::Draw => 0x20,
    }
}

#[inline(always)]
fn unpack(byte: u8) -> Move {
    let column = Column::from_index(byte & 0xf);
    match byte >> 4 {
        0 => Move::Drop(column),
        1 => Move::Pop(column),
        _ => Move::Draw,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_lasts_for_one_search_even_when_the_generations_start_again() {
        let key = Key { position: 1 << 127 | 5, ply: 3 };
        let best = Move::Pop(Column::from_index(11));
        let entry = Transposition { score: -Evaluation::win_in(9), bound: Bound::AtMost, depth: 6, best };
        let mut table = SearchTable::default();
        table.renew();
        table.put(key, entry);
        assert_eq!(table.get(key), Some(entry));
        assert_eq!(table.get(Key { position: 5, ..key }), None);
        for _ in 0..=u16::MAX {
            table.renew();
            assert_eq!(table.get(key), None);
        }
    }
}
