//! Which drops have lately succeeded in like circumstances.
//!
//! To repeat them is worth more than their chance of success, since proofs that make the same choices share positions.
//! That is also why all depths have the same records. Longer memories, and records by column, take more nodes.

use std::{cell::Cell, hint::select_unpredictable};

use super::{node::Node, score::Target};
use crate::{
    game::{Cells, Shape},
    sys::memory::ODD_MULTIPLIER,
};

pub const KINDS: usize = 6;
/// Nearer to the target they cost more time than they save.
pub const FEWEST_PLIES: u32 = 10;

/// At a node that reaches its target, each record of each drop moves a quarter of the way to one of these.
const SUCCEEDED: u32 = 252;
const UNTRIED: u32 = 96;
const FAILED: u32 = 0;

/// One thread's records. Two circumstances may share one, which costs only order.
pub struct Habits([Cell<u8>; 1 << u16::BITS]);

impl Habits {
    pub fn new() -> Box<Self> {
        Box::new(Self([const { Cell::new(128) }; _]))
    }

    /// The records of a drop: one for its cell, and one for that cell in each kind of circumstance, in the order of
    /// the `habit` terms of [`ordering`](super::ordering).
    #[inline(always)]
    pub fn of<S: Shape>(
        &self,
        shape: &S,
        node: &Node<S::Cells>,
        target: Target,
        disc: S::Cells,
    ) -> [&Cell<u8>; KINDS] {
        let cell = disc.lowest_bit() as u16 + 128 * u16::from(target.is_win());
        let at = |hash: u64| &self.0[usize::from(cell.wrapping_add((hash >> 48) as u16))];
        let even_stacks = ((node.board.playable(shape) & shape.odd_rows()) + shape.all()) & !shape.all();
        // The 25 bits around the cell, which reach the columns on both sides.
        let neighbours = node.board.mover >> disc.lowest_bit().saturating_sub(12);
        [
            at(0),
            at(hash(1 << 63, node.last)),
            at(hash(hash(3, node.threats), node.dangers)),
            at(hash(5 << 60, even_stacks)),
            at(hash(11 << 56, neighbours & S::Cells::from_bits((1 << 25) - 1))),
            at(hash(13 << 52, node.own_lines)),
        ]
    }

    /// Of these `drops`, `winner` has reached the target, after those that `failed` did not.
    #[inline(always)]
    pub fn learn<S: Shape>(
        &self,
        shape: &S,
        node: &Node<S::Cells>,
        target: Target,
        [drops, winner, failed]: [S::Cells; 3],
    ) {
        if target.plies < FEWEST_PLIES || node.safe == winner {
            return;
        }
        for disc in drops.singles() {
            let fate = select_unpredictable(disc.meets(failed), FAILED, UNTRIED);
            let fate = select_unpredictable(disc == winner, SUCCEEDED, fate);
            for record in self.of(shape, node, target, disc) {
                record.set(((3 * u32::from(record.get()) + fate) / 4) as u8);
            }
        }
    }
}

#[inline(always)]
fn hash<C: Cells>(seed: u64, cells: C) -> u64 {
    let (low, high) = (cells.bits() as u64, (cells.bits() >> u64::BITS) as u64);
    (seed ^ low ^ high.rotate_left(29)).wrapping_mul(ODD_MULTIPLIER)
}
