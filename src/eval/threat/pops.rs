//! PopOut only: a pop changes every row of its column, so parity means little, and owning the bottom row means much.

use super::{
    Side, lead,
    sets::{any, up_to, whole},
};
use crate::game::{Board, Cells, Shape};

/// What one side could do by popping.
struct Pops<C> {
    /// Its discs in the bottom row.
    bottom: C,
    /// Every cell of the columns that it can pop.
    columns: C,
    /// The cells in those columns, taken or not, that would complete a level or slanted line for it.
    gaps: C,
    /// The threats that it would gain if those columns' discs could stay as well as fall.
    threats: C,
}

impl<C: Cells> Pops<C> {
    #[inline(always)]
    fn new(shape: &impl Shape<Cells = C>, side: &Side<C>) -> Self {
        let bottom = side.discs & shape.bottom_row();
        let columns = whole(shape, bottom);
        let fallen = side.discs >> 1 & columns;
        Self {
            bottom,
            columns,
            gaps: shape.geometry().crossing_cells(side.discs) & columns,
            threats: shape.geometry().completing_cells(side.discs | fallen) & side.usable & !side.threats,
        }
    }
}

#[inline(always)]
pub fn terms<S: Shape>(
    shape: &S,
    board: Board<S::Cells>,
    [own, other]: &[Side<S::Cells>; 2],
    mut add: impl FnMut(&'static str, i32, i32),
) {
    let playable = board.playable(shape);
    let (ours, theirs) = (Pops::new(shape, own), Pops::new(shape, other));
    let lowest = up_to(shape, own.threats | other.threats) & !playable;
    add("lowest-threats", lead(own.threats & lowest, other.threats & lowest), 43);
    add("seeds-under-threats", lead(other.seeds & own.threats >> 1, own.seeds & other.threats >> 1), 36);
    add("pop-makes-four", any(ours.gaps & own.discs >> 1) - any(theirs.gaps & other.discs >> 1), 537);
    add("drop-and-pop", any(ours.gaps & playable >> 1), 264);
    add("pop-makes-threats", lead(ours.threats, theirs.threats), 35);
    add("seeds-in-own-columns", lead(own.seeds & ours.columns, other.seeds & theirs.columns), 6);
    add("upright-ones", lead(own.upright.lacking(3), other.upright.lacking(3)), 31);
    add("bottom-discs", lead(ours.bottom, theirs.bottom), 16);
    add("double-bottoms", lead(ours.bottom & own.discs >> 1, theirs.bottom & other.discs >> 1), 76);
}
