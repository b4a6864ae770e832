//! Which drop to try first: a weighted sum of a few counts, with weights learned from the solver's own node counts.

use std::cell::Cell;

use super::{
    columns::claimed_rows,
    habits::KINDS,
    lines::LineMap,
    node::{Children, Node},
    score::Target,
};
use crate::{
    game::{Cells, Shape},
    solver::terms::{Priority, terms},
};

/// A node that is expected to take this many has weights of its own.
const COSTLY_NODES: u64 = 500;

terms! {
    situations: 8,
    /// The threats that the drop makes, but for any right above one of the other side's, which never comes into play.
    new_threats: 120,
    /// Those of them that are not yet playable, in the rows that the side would get if the board filled.
    new_threats_in_own_rows: 120,
    /// The side's threats that have another right below them.
    stacked_threats: 240,
    /// Whether the drop gives away a threat by making it playable.
    under_own_threat: 240,
    own_threats_above: 72,
    in_own_row: 36,
    /// Whether it lands on the disc that the other side has just dropped.
    on_last_disc: 60,
    /// The other side's drops that do not lose at once.
    safe_replies: 36,
    /// The lines through the disc that cross columns.
    lines: 16,
    /// Those of them that the other side has no disc in.
    open_lines: 16,
    /// The open ones that the side had a disc in already.
    lines_extended: 24,
    /// The lines that only the other side had discs in.
    lines_blocked: 24,
    /// The lines through the cell above that the side has no disc in.
    lines_offered: 16,
    /// Whether a pairing might settle the position.
    hopeful: 96,
    fills_column: 80,
    /// The cell's [records](super::habits): alone, after the same drop, with the same threats on both sides, with the same
    /// columns even, beside the same discs of its own, and with discs in the same lines.
    habit: 1.5,
    habit_after_drop: 1.5,
    habit_with_threats: 1.5,
    habit_with_parity: 1.5,
    habit_with_neighbours: 1.5,
    habit_with_lines: 1.5,
}

/// The sums of the [`Weights`] that apply together. Each term has eight:
///
/// - four, of which one applies: by whether the side would fill the last cell, and then by whether it has to win;
/// - two, by whether it has to win, that are added if the win in question has a score of 3 or more;
/// - two more that are added if the node is [costly](COSTLY_NODES).
pub struct Sums([Terms<Priority>; 16]);

impl Sums {
    pub fn of(Weights(weights): &Weights) -> Self {
        Self(std::array::from_fn(|situation| {
            let extras = [(4, 4), (8, 6)].into_iter().filter(|(bit, _)| situation & bit != 0);
            extras.fold(weights[situation % 4], |sum, (_, first)| sum + weights[first + situation / 2 % 2])
        }))
    }

    #[inline(always)]
    pub fn for_node<C: Cells>(&self, node: &Node<C>, target: Target, cost: u64) -> &Terms<Priority> {
        let (is_quick, is_costly) = (!(-1..=2).contains(&target.score.0), cost >= COSTLY_NODES);
        let base = usize::from(node.moves_last()) + 2 * usize::from(target.is_win());
        &self.0[base + 4 * usize::from(is_quick) + 8 * usize::from(is_costly)]
    }
}

#[inline(always)]
pub fn counts<S: Shape, const N: usize>(
    shape: &S,
    lines: &LineMap<S::Cells>,
    node: &Node<S::Cells>,
    children: &Children<S::Cells, N>,
    child: usize,
    records: Option<[&Cell<u8>; KINDS]>,
) -> Terms<u32> {
    let (disc, threats) = (children.disc[child], children.threats[child]);
    let own_rows = if node.moves_last() { claimed_rows(shape) } else { !claimed_rows(shape) };
    let playable = node.board.playable(shape) + disc;
    let new_threats = threats & !node.threats & !(node.dangers << 1);
    let (through, above) = lines.through_and_above(disc);
    let (own, other) = (node.own_lines, node.other_lines);
    let upwards = (disc + shape.all()) ^ shape.all();
    let record = |kind: usize| records.map_or(0, |records| records[kind].get().into());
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
        hopeful: children.hopeful >> child & 1,
        fills_column: u32::from(!shape.all().meets(disc << 1)),
        habit: record(0),
        habit_after_drop: record(1),
        habit_with_threats: record(2),
        habit_with_parity: record(3),
        habit_with_neighbours: record(4),
        habit_with_lines: record(5),
    }
}
