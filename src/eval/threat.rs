//! Threats: the empty cells that would complete a four.

use super::Term;
use crate::game::{Board, Cells, Shape, Variant};

#[inline(always)]
pub fn terms<S: Shape>(shape: &S, _: Variant, board: Board<S::Cells>, mut add: impl FnMut(Term)) {
    let (own, other) = (board.threats(shape), board.passed().threats(shape));
    let lead = |own: S::Cells, other: S::Cells| own.count() as i32 - other.count() as i32;
    add(Term { name: "threats", count: lead(own, other), weight: 50 });
    add(Term { name: "stacked", count: lead(own & own >> 1, other & other >> 1), weight: 200 });
}
