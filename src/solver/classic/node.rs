//! A position as the search carries it, and its children worked out a vector at a time.

use super::lines::{LineMap, Lines};
use crate::{
    game::{Board, Cells, Move, Shape},
    sys::simd::Lanes,
};

/// A position whose side to move cannot win at once.
#[derive(Clone, Copy, Debug)]
pub struct Node<C> {
    pub board: Board<C>,
    /// The empty cells that would complete a line for the side to move.
    pub threats: C,
    /// The same for the other side.
    pub dangers: C,
    /// The drops that do not lose at once.
    pub safe: C,
    /// The number of empty cells.
    pub empties: u32,
    /// The disc that was dropped last, if that is known.
    pub last: C,
    /// The lines that hold a disc of the side to move.
    pub own_lines: Lines<C>,
    pub other_lines: Lines<C>,
    /// Whether the network expects every drop to fail.
    pub is_doomed: bool,
}

impl<C: Cells> Node<C> {
    pub fn new(shape: &impl Shape<Cells = C>, lines: &LineMap<C>, board: Board<C>) -> Self {
        Self {
            board,
            threats: board.threats(shape),
            dangers: board.passed().threats(shape),
            safe: board.safe_drops(shape),
            empties: board.empty(shape).count(),
            last: C::NONE,
            own_lines: lines.through_any(board.mover),
            other_lines: lines.through_any(board.opponent),
            is_doomed: false,
        }
    }

    /// The same node, with the disc of `mv` as the last.
    pub fn reached_by(self, shape: &impl Shape<Cells = C>, mv: Option<Move>) -> Self {
        let Some(Move::Drop(column)) = mv else { return self };
        let stack = self.board.occupied() & shape.column(column);
        Self { last: stack & !(stack >> 1), ..self }
    }

    /// Whether the side to move would fill the last cell, and so can follow up.
    #[inline(always)]
    pub fn moves_last(&self) -> bool {
        self.empties % 2 == 1
    }
}

/// [`Board::safe_drops`] in lanes: the block, if there is one to make, and nothing right below a danger.
#[inline(always)]
fn safe_drops<L: Lanes>(isa: L::Isa, playable: L, dangers: L) -> L {
    let blocks = playable & dangers;
    let at_most_one_block = (blocks & (blocks - L::splat(isa, L::Cells::FIRST))).where_empty();
    (blocks | playable & blocks.where_empty()) & at_most_one_block & !(dangers >> 1)
}

/// As many children of a node as fit one vector, seen by the side that has just dropped a disc.
#[derive(Clone, Copy)]
pub struct ChildBatch<L> {
    /// The new disc. A lane without one holds nothing of use.
    pub disc: L,
    pub own: L,
    pub empty: L,
    pub threats: L,
    /// The other side's safe drops.
    pub replies: L,
}

impl<L: Lanes> ChildBatch<L> {
    /// The children for the first of `drops`, which are taken out of that set.
    #[inline(always)]
    pub fn take(
        isa: L::Isa,
        shape: &impl Shape<Cells = L::Cells>,
        board: Board<L::Cells>,
        drops: &mut L::Cells,
    ) -> Self {
        let disc = L::gather(
            isa,
            #[inline(always)]
            || {
                let before = *drops;
                *drops = before.without_lowest();
                before ^ *drops
            },
        );
        let own = L::splat(isa, board.mover) | disc;
        let empty = L::splat(isa, board.empty(shape)) ^ disc;
        let playable = (L::splat(isa, board.playable(shape)) + disc) & empty;
        let threats = shape.geometry().completing_cells(own) & empty;
        Self { disc, own, empty, threats, replies: safe_drops(isa, playable, threats) }
    }

    /// The lanes whose drop leaves no safe reply, and so wins unless it fills the board.
    #[inline(always)]
    pub fn winning_lanes(&self) -> u32 {
        (self.disc & self.replies.where_empty()).occupied_lanes()
    }
}

/// What each safe drop leads to, from the left. `N` is the number of columns, rounded up to whole vectors.
pub struct Children<C, const N: usize> {
    pub count: usize,
    /// A bit for each child that a pairing might settle.
    pub hopeful: u32,
    /// A bit for each child that [is doomed](Node::is_doomed).
    pub doomed: u32,
    pub disc: [C; N],
    /// The threats of the side that dropped the disc.
    pub threats: [C; N],
    /// The other side's safe drops.
    pub replies: [C; N],
}

impl<C: Cells, const N: usize> Children<C, N> {
    #[inline(always)]
    pub fn room_for(node: &Node<C>) -> Self {
        Self {
            count: (node.safe.count() as usize).min(N),
            hopeful: 0,
            doomed: 0,
            disc: [C::NONE; N],
            threats: [C::NONE; N],
            replies: [C::NONE; N],
        }
    }

    #[inline(always)]
    pub fn keep<L: Lanes<Cells = C>>(&mut self, first: usize, batch: &ChildBatch<L>) {
        batch.disc.store(&mut self.disc[first..]);
        batch.threats.store(&mut self.threats[first..]);
        batch.replies.store(&mut self.replies[first..]);
    }

    #[inline(always)]
    pub fn node(&self, lines: &LineMap<C>, parent: &Node<C>, child: usize) -> Node<C> {
        let disc = self.disc[child];
        Node {
            board: parent.board.dropped(disc),
            threats: parent.dangers & !disc,
            dangers: self.threats[child],
            safe: self.replies[child],
            empties: parent.empties - 1,
            last: disc,
            own_lines: parent.other_lines,
            other_lines: parent.own_lines | lines.through(disc),
            is_doomed: self.doomed >> child & 1 == 1,
        }
    }
}
