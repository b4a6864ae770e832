//! A position as the search carries it, and all of its children worked out at once.

use super::{follow_up::FollowUp, score::Score};
use crate::{
    game::{Bits, Board, Cells, Column, Shape, completing_cells},
    solve::lanes::{Isa, Laned, Lanes},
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
}

impl<C: Cells> Node<C> {
    pub fn new(shape: &impl Shape<Cells = C>, board: Board<C>) -> Self {
        let dangers = board.passed().threats(shape);
        let safe = safe_drops(
            board.playable(shape),
            dangers,
            |cells| if cells.is_empty() { !cells } else { C::NONE },
            C::FIRST,
        );
        Self { board, threats: board.threats(shape), dangers, safe, discs: board.discs() }
    }
}

/// The drops that leave the other side no win: the block, if there is one to make, and nothing right below a danger.
#[inline(always)]
fn safe_drops<B: Bits>(playable: B, dangers: B, where_empty: impl Fn(B) -> B, one: B) -> B {
    let blocks = playable & dangers;
    let at_most_one_block = where_empty(blocks & (blocks - one));
    (blocks | playable & where_empty(blocks)) & at_most_one_block & !(dangers >> 1)
}

/// A set of columns, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Columns(pub u32);

impl Columns {
    #[inline(always)]
    pub fn first(mut self) -> Option<usize> {
        self.next()
    }
}

impl Iterator for Columns {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

/// What each safe drop leads to, by column. `N` is the number of columns, rounded up to whole vectors.
pub struct Children<C, const N: usize> {
    /// The columns with a safe drop. The other lanes hold nothing of use.
    pub columns: Columns,
    pub disc: [C; N],
    /// The threats of the side that dropped the disc.
    pub threats: [C; N],
    /// The other side's safe drops.
    pub replies: [C; N],
}

/// The cells of each column, laid out for loading into lanes.
#[derive(Clone, Copy)]
pub struct ColumnCells<C, const N: usize>([C; N]);

impl<C: Cells, const N: usize> ColumnCells<C, N> {
    pub fn new(shape: &impl Shape<Cells = C>) -> Self {
        let column = |index| shape.column(Column::from_index(index as u8));
        Self(std::array::from_fn(|index| {
            if index < shape.size().columns() as usize { column(index) } else { C::NONE }
        }))
    }
}

/// The first column of each vector.
#[inline(always)]
fn vectors<L: Lanes>(shape: &impl Shape) -> impl Iterator<Item = usize> {
    (0..(shape.size().columns() as usize).div_ceil(L::COUNT)).map(|vector| vector * L::COUNT)
}

impl<C: Laned, const N: usize> Children<C, N> {
    /// The children of `node`, and the columns after which the other side has no safe drop.
    #[inline(always)]
    pub fn of<I: Isa>(
        isa: I,
        shape: &impl Shape<Cells = C>,
        cells: &ColumnCells<C, N>,
        node: &Node<C>,
    ) -> (Self, Columns) {
        let splat = |cells| C::Lanes::<I>::splat(isa, cells);
        let mut children =
            Self { columns: Columns(0), disc: [C::NONE; N], threats: [C::NONE; N], replies: [C::NONE; N] };
        let mut stranded = 0;
        for first in vectors::<C::Lanes<I>>(shape) {
            if C::Lanes::<I>::COUNT == 1 && !node.safe.meets(cells.0[first]) {
                continue;
            }
            let disc = splat(node.safe) & Lanes::load(isa, &cells.0[first..]);
            let empty = splat(node.board.empty(shape)) ^ disc;
            let playable = (splat(node.board.playable(shape)) + disc) & empty;
            let threats = completing_cells(splat(node.board.mover) | disc, shape.stride()) & empty;
            let replies = safe_drops(playable, threats, Lanes::where_empty, splat(C::FIRST));
            disc.store(&mut children.disc[first..]);
            threats.store(&mut children.threats[first..]);
            replies.store(&mut children.replies[first..]);
            children.columns.0 |= disc.occupied_lanes() << first;
            stranded |= replies.empty_lanes() << first;
        }
        let stranded = Columns(stranded & children.columns.0);
        (children, stranded)
    }

    /// The columns after which following up is enough to reach `target`.
    #[inline(always)]
    pub fn secured<I: Isa>(
        &self,
        isa: I,
        shape: &impl Shape<Cells = C>,
        rule: &FollowUp<C>,
        node: &Node<C>,
        target: Score,
    ) -> Columns {
        let mut secured = 0;
        for first in vectors::<C::Lanes<I>>(shape) {
            if C::Lanes::<I>::COUNT == 1 && self.disc[first].is_empty() {
                continue;
            }
            let disc = C::Lanes::<I>::load(isa, &self.disc[first..]);
            let threats = Lanes::load(isa, &self.threats[first..]);
            secured |= rule.secures(isa, shape, node, target, disc, threats) << first;
        }
        Columns(secured & self.columns.0)
    }

    #[inline(always)]
    pub fn node(&self, parent: &Node<C>, column: usize) -> Node<C> {
        let disc = self.disc[column];
        Node {
            board: parent.board.dropped(disc),
            threats: parent.dangers & !disc,
            dangers: self.threats[column],
            safe: self.replies[column],
            discs: parent.discs + 1,
        }
    }
}
