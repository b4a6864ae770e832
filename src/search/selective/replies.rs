//! Which replies have lately been best, and the order that this gives to a position's moves.

use std::sync::atomic::{AtomicI8, Ordering::Relaxed};

use super::table::Transposition;
use crate::game::MoveList;

/// A record for each [reply](super::tactics::Node::reply), from -64 to 64. Each 16 change its cost by a step.
pub struct Replies(Box<[AtomicI8; 1 << u16::BITS]>);

impl Replies {
    pub fn new() -> Self {
        Self(Box::new([const { AtomicI8::new(0) }; _]))
    }

    /// The cost and the place of each move, from the cheapest. The table's move costs -1.
    #[inline(always)]
    pub fn order(&self, replies: &[u16], entry: &Transposition) -> [(i32, u8); MoveList::CAPACITY] {
        let (mut keys, mut order, mut costs) = ([i16::MAX; MoveList::CAPACITY], [(0, 0); _], entry.costs);
        for index in 0..replies.len() {
            let cost = costs.take() + (-i32::from(self.0[usize::from(replies[index])].load(Relaxed)) >> 4);
            keys[index] =
                (if entry.best == Some(index as u8) { -1 } else { cost.max(0) } * 32) as i16 + index as i16;
        }
        // Unlike a sort, counting has no branch to mispredict.
        for &key in &keys[..replies.len()] {
            let mut rank = 0;
            for other in &keys {
                rank += u16::from(*other < key);
            }
            order[usize::from(rank)] = (i32::from(key >> 5), key as u8 % 32);
        }
        order
    }

    /// Raises the record of the `best` of a position's replies, and lowers the others.
    #[inline(always)]
    pub fn note(&self, replies: &[u16], best: Option<u8>) {
        for (index, &reply) in replies.iter().enumerate() {
            let (record, latest) =
                (&self.0[usize::from(reply)], if best == Some(index as u8) { 64 } else { -64 });
            record.store(((3 * i32::from(record.load(Relaxed)) + latest) / 4) as i8, Relaxed);
        }
    }
}
