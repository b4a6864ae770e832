//! Which move to try first.

use std::cmp::Reverse;

use crate::game::{Move, Shape};

/// Puts `hint` first, then drops from the centre outwards, then pops.
#[inline]
pub fn sort<S: Shape>(shape: &S, moves: &mut [Move], hint: Option<Move>) {
    let off_centre = |index: usize| (2 * index as i32 + 1 - shape.size().columns() as i32).abs();
    moves.sort_by_key(|&mv| {
        Reverse(match mv {
            _ if Some(mv) == hint => i32::MAX,
            Move::Drop(column) => -off_centre(column.index()),
            Move::Pop(column) => -100 - off_centre(column.index()),
            Move::Draw => 0,
        })
    });
}
