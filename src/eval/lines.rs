//! The textbook heuristic: each line of four that one side alone has discs in, weighted by how full it is.

use super::{Term, open_lines::OpenLines};
use crate::game::{Board, Cells, Shape, Variant, directions};

#[inline(always)]
pub fn terms<S: Shape>(shape: &S, _: Variant, board: Board<S::Cells>, mut add: impl FnMut(Term)) {
    let empty = board.empty(shape);
    let (mut ones, mut twos, mut threes) = (0, 0, 0);
    for (discs, sign) in [(board.mover, 1), (board.opponent, -1)] {
        for step in directions(shape.stride()) {
            let lines = OpenLines::along(step, discs, empty);
            ones += sign * lines.ones.count() as i32;
            twos += sign * lines.twos.count() as i32;
            threes += sign * lines.threes.count() as i32;
        }
    }
    add(Term { name: "lines-of-one", count: ones, weight: 1 });
    add(Term { name: "lines-of-two", count: twos, weight: 10 });
    add(Term { name: "lines-of-three", count: threes, weight: 50 });
}
