//! The textbook heuristic: each line that one side alone has discs in, weighted by how full it is.

use super::{Term, open_lines::OpenLines};
use crate::game::{Board, Cells, Shape, Variant};

const NAMES: [&str; 5] = ["lines-of-one", "lines-of-two", "lines-of-three", "lines-of-four", "lines-of-five"];

/// What a line is worth with one disc, two discs and so on.
#[inline(always)]
pub(super) fn weights(length: u32) -> &'static [i32] {
    match length {
        3 => &[10, 50],
        4 => &[1, 10, 50],
        5 => &[1, 4, 15, 50],
        _ => &[1, 3, 8, 20, 50],
    }
}

#[inline(always)]
pub fn terms<S: Shape>(shape: &S, _: Variant, board: Board<S::Cells>, mut add: impl FnMut(Term)) {
    let (geometry, empty) = (shape.geometry(), board.empty(shape));
    let weights = weights(geometry.length());
    let mut counts = [0; NAMES.len()];
    for (discs, sign) in [(board.mover, 1), (board.opponent, -1)] {
        for step in geometry.directions() {
            let lines = OpenLines::along(geometry, step, discs, empty);
            for (held, count) in (1..).zip(&mut counts[..weights.len()]) {
                *count += sign * lines.holding(held).count() as i32;
            }
        }
    }
    for (index, &weight) in weights.iter().enumerate() {
        add(Term { name: NAMES[index], count: counts[index], weight });
    }
}
