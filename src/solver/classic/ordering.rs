//! Which drop to try first: a weighted sum of a few counts, with weights learned from the solver's own node counts.

use super::{
    columns::claimed_rows,
    lines::LineMap,
    node::{Children, Node},
    score::Target,
};
use crate::{
    game::{Cells, Shape},
    solver::terms::terms,
};

terms! {
    situations: 8,
    /// The threats that the drop makes, but for any right above one of the other side's, which never comes into play.
    new_threats: 30,
    /// Those of them that are not yet playable, in the rows that the side would get if the board filled.
    new_threats_in_own_rows: 30,
    /// The side's threats that have another right below them.
    stacked_threats: 60,
    /// Whether the drop gives away a threat by making it playable.
    under_own_threat: 60,
    own_threats_above: 18,
    in_own_row: 9,
    /// Whether it lands on the disc that the other side has just dropped.
    on_last_disc: 15,
    /// The other side's drops that do not lose at once.
    safe_replies: 9,
    /// The lines through the disc that cross columns.
    lines: 4,
    /// Those of them that the other side has no disc in.
    open_lines: 4,
    /// The open ones that the side had a disc in already.
    lines_extended: 6,
    /// The lines that only the other side had discs in.
    lines_blocked: 6,
    /// The lines through the cell above that the side has no disc in.
    lines_offered: 4,
}

impl Weights {
    /// The situations are, from the fastest changing: whether the side would fill the last cell, whether it has to win,
    /// and whether the win in question has a score of 3 or more.
    #[inline(always)]
    pub(super) fn for_node<C: Cells>(&self, node: &Node<C>, target: Target) -> &Terms<i32> {
        let is_quick = !(-1..=2).contains(&target.score.0);
        &self.0[usize::from(node.moves_last()) + 2 * usize::from(target.is_win()) + 4 * usize::from(is_quick)]
    }
}

#[inline(always)]
pub fn counts<S: Shape, const N: usize>(
    shape: &S,
    lines: &LineMap<S::Cells>,
    node: &Node<S::Cells>,
    children: &Children<S::Cells, N>,
    child: usize,
) -> Terms<u32> {
    let (disc, threats) = (children.disc[child], children.threats[child]);
    let own_rows = if node.moves_last() { claimed_rows(shape) } else { !claimed_rows(shape) };
    let playable = node.board.playable(shape) + disc;
    let new_threats = threats & !node.threats & !(node.dangers << 1);
    let (through, above) = lines.through_and_above(disc);
    let (own, other) = (node.own_lines, node.other_lines);
    let upwards = (disc + shape.all()) ^ shape.all();
    Terms {
        new_threats: new_threats.count(),
        new_threats_in_own_rows: (new_threats & own_rows & !playable).count(),
        stacked_threats: (threats & threats << 1).count(),
        under_own_threat: (disc << 1 & node.threats).count(),
        own_threats_above: (upwards & node.threats).count(),
        in_own_row: (disc & own_rows).count(),
        on_last_disc: (disc & node.last << 1).count(),
        safe_replies: children.replies[child].count(),
        lines: through.count(),
        open_lines: (through & !other).count(),
        lines_extended: (through & own & !other).count(),
        lines_blocked: (through & other & !own).count(),
        lines_offered: (above & !own).count(),
    }
}
