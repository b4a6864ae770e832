//! The keys that a node's children have in the shared table, for the price of one mirror image.
//!
//! A key has the discs of the side to move under a marker on each column. After a drop the other side is to move, and
//! the marker that stood in the new disc's cell is one higher, which is what adding that cell does:
//!
//! ```text
//!           .   .   1
//! markers   1 + 1 = 0   the new disc
//! a disc    d   .   d
//! ```
//!
//! No sum leaves its column, so the mirror image of the sum is the sum of the mirror images.

use crate::game::{Board, Cells, Shape};

const BITS: usize = u128::BITS as usize;

/// The mirror image of each cell, by its bit.
pub struct ChildKeys<C>([C; BITS]);

impl<C: Cells> ChildKeys<C> {
    pub fn new(shape: &impl Shape<Cells = C>) -> Self {
        let (mut images, size) = ([C::NONE; BITS], shape.size());
        for column in size.each_column() {
            for (cell, image) in
                shape.column(column).singles().zip(shape.column(column.mirrored(size)).singles())
            {
                images[cell.lowest_bit() as usize] = image;
            }
        }
        Self(images)
    }

    /// What gives the [`Board::symmetric_key`] after a drop into a cell.
    #[inline(always)]
    pub fn of(&self, shape: &impl Shape<Cells = C>, board: Board<C>) -> impl Fn(C) -> C {
        let key = board.passed().key(shape);
        let image = shape.mirror(key);
        #[inline(always)]
        move |disc| (key + disc).min(image + self.image(disc))
    }

    /// The same after a drop and a reply. The side to move is the same then, and its new disc adds its cell once more.
    #[inline(always)]
    pub fn two_plies_from(&self, shape: &impl Shape<Cells = C>, board: Board<C>) -> impl Fn(C, C) -> C {
        let key = board.key(shape);
        let image = shape.mirror(key);
        #[inline(always)]
        move |disc, reply| {
            (key + (disc << 1) + reply).min(image + (self.image(disc) << 1) + self.image(reply))
        }
    }

    #[inline(always)]
    fn image(&self, cell: C) -> C {
        self.0[cell.lowest_bit() as usize % BITS]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Variant, with_shape};

    fn agree_with_mirroring_each_child<S: Shape>(shape: S) {
        let (keys, mut board) = (ChildKeys::new(&shape), Board::default());
        for turn in 0..shape.size().cells() as usize {
            let drops: Vec<_> = board.playable(&shape).singles().collect();
            for &disc in &drops {
                assert_eq!(keys.of(&shape, board)(disc), board.dropped(disc).symmetric_key(&shape));
                for reply in board.dropped(disc).playable(&shape).singles() {
                    let expected = board.dropped(disc).dropped(reply).symmetric_key(&shape);
                    assert_eq!(keys.two_plies_from(&shape, board)(disc, reply), expected);
                }
            }
            board = board.dropped(drops[turn * turn % drops.len()]);
        }
    }

    #[test]
    fn child_keys_agree_with_mirroring_each_child() {
        for size in ["7x6", "4x4", "8x7", "12x9", "9x13"] {
            with_shape!(Rules::new(Variant::Classic, size.parse().unwrap()), |shape| {
                agree_with_mirroring_each_child(shape)
            });
        }
    }
}
