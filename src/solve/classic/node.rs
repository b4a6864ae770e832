//! A position as the search carries it, and its children worked out a vector at a time.

use super::ordering::{Lines, Ordering};
use crate::{
    game::{Board, Cells, Shape, completing_cells},
    solve::lanes::Lanes,
};

/// A position whose side to move cannot win at once.
#[derive(Clone, Copy, Debug)]
pub struct Node<C> {
    pub board: Board<C>,
    /// The empty cells that would complete a four for the side to move.
    pub threats: C,
    /// The same for the other side.
    pub dangers: C,
    /// The drops that do not lose at once.
    pub safe: C,
    pub discs: u32,
    /// The lines that hold a disc of the side to move.
    pub own_lines: Lines<C>,
    pub other_lines: Lines<C>,
}

impl<C: Cells> Node<C> {
    pub fn new(shape: &impl Shape<Cells = C>, ordering: &Ordering<C>, board: Board<C>) -> Self {
        let dangers = board.passed().threats(shape);
        let [own_lines, other_lines] = [board.mover, board.opponent].map(|discs| {
            discs.singles().map(|disc| ordering.lines_through(disc)).fold(Lines::default(), Lines::and_also)
        });
        Self {
            board,
            threats: board.threats(shape),
            dangers,
            safe: board.safe_drops(shape),
            discs: board.discs(),
            own_lines,
            other_lines,
        }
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
        node: &Node<L::Cells>,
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
        let own = L::splat(isa, node.board.mover) | disc;
        let empty = L::splat(isa, node.board.empty(shape)) ^ disc;
        let playable = (L::splat(isa, node.board.playable(shape)) + disc) & empty;
        let threats = completing_cells(own, shape.stride()) & empty;
        Self { disc, own, empty, threats, replies: safe_drops(isa, playable, threats) }
    }
}

/// What each safe drop leads to, from the left. `N` is the number of columns, rounded up to whole vectors.
pub struct Children<C, const N: usize> {
    pub count: usize,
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
    pub fn node(&self, ordering: &Ordering<C>, parent: &Node<C>, child: usize) -> Node<C> {
        let disc = self.disc[child];
        Node {
            board: parent.board.dropped(disc),
            threats: parent.dangers & !disc,
            dangers: self.threats[child],
            safe: self.replies[child],
            discs: parent.discs + 1,
            own_lines: parent.other_lines,
            other_lines: parent.own_lines.and_also(ordering.lines_through(disc)),
        }
    }
}
