//! Move ordering by a few counts.

use super::{
    follow_up::claimed_rows,
    node::{Children, Node},
};
use crate::game::{Cells, Shape, directions, four_starts};

/// How promising a drop is. Only the order matters.
pub type Promise = i32;

/// Columns waiting to be searched. Most nodes need only the first, so they are picked one at a time, not sorted.
pub struct Queue<const N: usize>([Promise; N]);

impl<const N: usize> Queue<N> {
    const ABSENT: Promise = Promise::MIN;
    const EMPTY: Self = Self([Self::ABSENT; N]);

    #[inline(always)]
    fn insert(&mut self, column: usize, promise: Promise) {
        self.0[column] = promise * N as Promise + column as Promise;
    }

    #[inline(always)]
    pub fn remove_if(&mut self, condition: bool, column: usize) {
        self.0[column] = std::hint::select_unpredictable(condition, Self::ABSENT, self.0[column]);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let best = self.0.into_iter().fold(Self::ABSENT, Promise::max);
        let column = best.rem_euclid(N as Promise) as usize;
        self.0[column] = Self::ABSENT;
        (best != Self::ABSENT).then_some(column)
    }

    pub fn len(&self) -> usize {
        self.0.iter().filter(|&&entry| entry != Self::ABSENT).count()
    }
}

/// Scores drops on one size of board.
pub struct Ordering {
    /// How many lines of four run through each cell, by its bit.
    lines_through: [u8; 128],
}

impl Ordering {
    pub fn new<S: Shape>(shape: &S) -> Self {
        let mut lines_through = [0; 128];
        for step in directions(shape.stride()) {
            for start in four_starts(shape.all(), step).singles() {
                (0..4).for_each(|along| lines_through[(start.lowest_bit() + along * step) as usize] += 1);
            }
        }
        Self { lines_through }
    }

    #[inline(always)]
    pub fn queue<S: Shape, const N: usize>(
        &self,
        shape: &S,
        node: &Node<S::Cells>,
        children: &Children<S::Cells, N>,
    ) -> Queue<N> {
        let mut queue = Queue::EMPTY;
        for column in children.columns {
            queue.insert(column, self.promise(shape, node, children, column));
        }
        queue
    }

    #[inline(always)]
    fn promise<S: Shape, const N: usize>(
        &self,
        shape: &S,
        node: &Node<S::Cells>,
        children: &Children<S::Cells, N>,
        column: usize,
    ) -> Promise {
        let (disc, threats) = (children.disc[column], children.threats[column]);
        let moves_last = (shape.size().cells() - node.discs) % 2 == 1;
        let own_rows = if moves_last { claimed_rows(shape) } else { !claimed_rows(shape) };
        let playable = node.board.playable(shape) + disc;
        let fresh = threats & !node.threats & !(node.dangers << 1);
        let count = |cells: S::Cells| cells.count() as Promise;
        40 * count(fresh) + 20 * count(fresh & own_rows & !playable) - 10 * count(fresh & playable)
            + 40 * count(threats & threats << 1)
            - 60 * count(disc << 1 & node.threats)
            + 4 * count(disc & own_rows)
            + 4 * Promise::from(self.lines_through[disc.lowest_bit() as usize % 128])
    }
}
