//! Which drop to try first: a weighted sum of a few counts, with weights learned from the solver's own node counts.

use super::{
    endgame::claimed_rows,
    node::{Children, Node},
    score::Score,
};
use crate::game::{Cells, Shape, directions, four_starts};

/// How promising a drop is. Only the order matters.
pub type Priority = i32;

pub const FEATURES: usize = 14;

/// A row of weights for each situation: the first or the second player's role in the fight for the last cell, and
/// whether the target is a win.
pub type Weights = [[Priority; FEATURES]; 4];

/// A set of the lines of four that cross columns, one bit each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lines<C>(C);

impl<C: Cells> Lines<C> {
    #[inline(always)]
    pub fn and_also(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Scores drops on one size of board.
pub struct Ordering<C> {
    weights: Weights,
    /// The lines through each cell, by its bit. A board with more lines than a set has bits leaves out the highest.
    through: [Lines<C>; 128],
}

impl<C: Cells> Ordering<C> {
    pub fn new(shape: &impl Shape<Cells = C>, weights: Weights) -> Self {
        let mut through = [Lines(C::NONE); 128];
        let mut line = C::FIRST;
        for row in 0..shape.size().rows() {
            for step in &directions(shape.stride())[1..] {
                for start in (four_starts(shape.all(), *step) & shape.bottom_row() << row).singles() {
                    for along in 0..4 {
                        let lines = &mut through[(start.lowest_bit() + along * step) as usize];
                        *lines = lines.and_also(Lines(line));
                    }
                    line = line << 1;
                }
            }
        }
        Self { weights, through }
    }

    #[inline(always)]
    pub fn lines_through(&self, cell: C) -> Lines<C> {
        self.through[cell.lowest_bit() as usize % self.through.len()]
    }

    #[inline(always)]
    pub fn priority<const N: usize>(
        &self,
        shape: &impl Shape<Cells = C>,
        node: &Node<C>,
        children: &Children<C, N>,
        child: usize,
        target: Score,
    ) -> Priority {
        let (disc, threats) = (children.disc[child], children.threats[child]);
        let moves_last = (shape.size().cells() - node.discs) % 2 == 1;
        let own_rows = if moves_last { claimed_rows(shape) } else { !claimed_rows(shape) };
        let playable = node.board.playable(shape) + disc;
        // A threat right above one of the other side's never comes into play.
        let fresh = threats & !node.threats & !(node.dangers << 1);
        let (Lines(through), Lines(above)) = (self.lines_through(disc), self.lines_through(disc << 1));
        let (Lines(own), Lines(other)) = (node.own_lines, node.other_lines);
        let column_above = (disc + shape.all()) ^ shape.all();
        let counted: [C; FEATURES] = [
            fresh,
            fresh & own_rows & !playable,
            fresh & playable,
            threats & threats << 1,
            disc << 1 & node.threats,
            disc & own_rows,
            children.replies[child],
            column_above,
            column_above & node.threats,
            through,
            through & !other,
            through & own & !other,
            through & other & !own,
            above & !own,
        ];
        let weights = &self.weights[usize::from(moves_last) + 2 * usize::from(target > Score::DRAW)];
        let mut priority = 0;
        for feature in 0..FEATURES {
            priority += weights[feature] * counted[feature].count() as Priority;
        }
        priority
    }
}
