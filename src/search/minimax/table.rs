//! What one search has found out about the positions it met.
//!
//! An entry belongs to a position at one distance from the root. In PopOut a position recurs at other distances,
//! where its score to the horizon differs; keeping them apart keeps the score that of plain minimax.

use crate::{
    game::{Column, Move},
    sys::memory::{MIB, ODD_MULTIPLIER, has_room_for},
    value::{Bound, Evaluation, Window},
};

const MIB_IN_ALL: usize = 16;

/// The two words of a key, and then from the top: the generation, the ply, the score, the depth, the bound and the move.
type Slot = [u64; 3];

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

/// Runs searches, and keeps the memory of their transposition table. That comes from the system a page at a time, as entries are written.
#[derive(Debug, Default)]
pub struct Searcher {
    slots: Vec<Slot>,
    /// Entries of any other generation count as absent, which spares each search a wipe.
    generation: u16,
}

impl Searcher {
    /// Forgets every entry. If the system has no memory to give, the table stays empty.
    pub fn renew(&mut self) {
        self.generation = self.generation.wrapping_add(1).max(1);
        if self.slots.is_empty() || self.generation == 1 {
            self.slots =
                vec![[0; 3]; if has_room_for(MIB_IN_ALL) { MIB_IN_ALL * MIB / size_of::<Slot>() } else { 0 }];
        }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Transposition> {
        let (index, tag) = self.locate(key);
        let &[low, high, data] = self.slots.get(index)?;
        let column = Column::from_index(data as u8 & 0xf);
        ([low, high, data >> 40] == tag).then(|| Transposition {
            score: Evaluation((data >> 24) as i16),
            depth: (data >> 16 & 0xff) as u32,
            bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact][data as usize >> 8 & 3],
            best: [Move::Drop(column), Move::Pop(column), Move::Draw][data as usize >> 4 & 3],
        })
    }

    #[inline]
    pub fn put(&mut self, key: Key, Transposition { score, bound, depth, best }: Transposition) {
        let (index, [low, high, tag]) = self.locate(key);
        let best = match best {
            Move::Drop(column) => column.index() as u64,
            Move::Pop(column) => 0x10 | column.index() as u64,
            Move::Draw => 0x20,
        };
        let data = u64::from(score.0 as u16) << 24 | u64::from(depth) << 16 | (bound as u64) << 8 | best;
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = [low, high, tag << 40 | data];
        }
    }

    /// The slot of a key, and what tells it from others.
    #[inline(always)]
    fn locate(&self, Key { position, ply }: Key) -> (usize, [u64; 3]) {
        let stir = |word: u64| (word ^ word >> 29).wrapping_mul(ODD_MULTIPLIER);
        let (low, high) = (position as u64, (position >> 64) as u64);
        let index = (stir(stir(high ^ u64::from(ply)) ^ low) >> 32) * self.slots.len() as u64 >> 32;
        (index as usize, [low, high, u64::from(self.generation) << 8 | u64::from(ply)])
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
        let mut table = Searcher::default();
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
