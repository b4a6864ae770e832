//! Stalling: a bound on how soon a side can win when it can make no threat beyond those that it has.
//!
//! Suppose that each line which the other side could still complete needs one of its present threats, or is upright
//! and can be blocked. Then it wins only when the staller has no drop left but right below a threat. By then every
//! cell is filled but the *closed* ones, from right below the lowest threat of each column upwards. The staller's drop
//! and the winning one take two of those, so at most all but two are left empty.
//!
//! An upright line of three or more becomes a threat only by a drop into its own column, one threat at a time. So it can
//! be blocked unless its top cell lies right below another threat, whatever its length.

use super::{columns::Columns, node::Node, score::Target};
use crate::{game::Shape, sys::simd::Lanes};

/// The lanes in which the side that moved from `parent`, leaving `empty`, reaches a target that is no win.
#[inline(always)]
pub fn settled_lanes<S: Shape, L: Lanes<Cells = S::Cells>>(
    columns: &Columns<S, L>,
    parent: &Node<S::Cells>,
    empty: L,
    target: Target,
) -> u32 {
    let dangers = columns.splat(parent.dangers) & empty;
    let theirs = columns.splat(parent.board.opponent) | empty ^ dangers;
    let geometry = columns.shape.geometry();
    let [up, falling, level, rising] = geometry.directions();
    // Any other upright line can be blocked when it comes.
    let unblockable = (geometry.starts(theirs, up) << (geometry.length() - 1) | dangers) & dangers >> 1;
    let lines =
        geometry.starts(theirs, falling) | geometry.starts(theirs, level) | geometry.starts(theirs, rising);
    let lanes = (lines | unblockable).empty_lanes();
    if lanes == 0 {
        return 0;
    }
    // The target is missed only by a loss within its plies, which leaves at least this many cells empty.
    let left_by_a_loss = parent.empties - target.plies;
    lanes & columns.has_fewer(empty & !columns.below_lowest(dangers >> 1), left_by_a_loss + 2)
}
