//! A result that needs no search: what a side gets by always answering in the column just played.
//!
//! With an even number of empty cells, the side that has just moved can pair them all up. In each column it pairs
//! the cells from the top down, and so takes the top row and every second row below it. That leaves the playable
//! cell of each column with an odd count, and those pair with each other. Here `o` is sure to get every `+`:
//!
//! ```text
//! + + + + + + +
//! . . . . . . .
//! + + + . + + +
//! . . . x . . .
//! + + . o + + +
//! . . x o . . .
//! ```
//!
//! If the other cells hold no four for `x`, it cannot win; and if `o`'s hold one, `o` wins.
//!
//! With an odd number of empty cells the same works if the follower has a threat in one of the other rows. That column
//! then ends at the threat, which makes the count even, and the follower wins there at the latest.

use super::{node::Node, score::Score};
use crate::{
    game::{Cells, Shape, directions, four_starts},
    solve::lanes::Lanes,
};

/// The rows that the rule speaks of, on one size of board.
#[derive(Clone, Copy)]
pub struct FollowUp<C> {
    /// The top row and every second row below it.
    claimed_rows: C,
    /// For each count, the cells with at least that many above them.
    under: [C; 16],
}

impl<C: Cells> FollowUp<C> {
    pub fn new(shape: &impl Shape<Cells = C>) -> Self {
        let rows = shape.size().rows();
        let under = |above| (shape.bottom_row() << rows.saturating_sub(above as u32)) - shape.bottom_row();
        Self { claimed_rows: claimed_rows(shape), under: std::array::from_fn(under) }
    }

    /// The lanes in which the side to move at `node` reaches `target` by dropping `disc` and then following up.
    #[inline(always)]
    pub fn secures<L: Lanes<Cells = C>>(
        &self,
        isa: L::Isa,
        shape: &impl Shape<Cells = C>,
        node: &Node<C>,
        target: Score,
        disc: L,
        threats: L,
    ) -> u32 {
        let splat = |cells| L::splat(isa, cells);
        let rows = shape.size().rows();
        let (bottom, spare) = (splat(shape.bottom_row()), splat(shape.bottom_row() << rows));
        let up_to_lowest = |cells: L| (cells | spare) ^ ((cells | spare) - bottom);

        // A win on a cell leaves the cells above it empty, which is what makes it soon enough.
        let is_odd = (shape.size().cells() - node.discs) % 2 == 0;
        let above = (2 * (target.0.max(1) - 1)) as usize + usize::from(is_odd);
        let soon_enough = self.under[above.min(self.under.len() - 1)];
        let empty = splat(node.board.empty(shape)) ^ disc;
        let unplayable = empty & empty << 1;

        let (claimed, mut applies);
        if is_odd {
            let candidates = threats & unplayable & splat(soon_enough & !self.claimed_rows);
            applies = candidates.occupied_lanes();
            if applies == 0 {
                return 0;
            }
            let threat = candidates & !(candidates - splat(C::FIRST));
            let column_top = ((threat | spare) - bottom) & spare;
            claimed = unplayable & (splat(self.claimed_rows) ^ (column_top - (column_top >> rows)));
        } else {
            applies = u32::MAX;
            claimed = unplayable & splat(self.claimed_rows);
        }

        // The game ends before anyone plays above a threat that the follower is sure to get.
        let theirs = splat(node.board.opponent) | empty & !claimed & up_to_lowest(threats & claimed);
        let own =
            splat(node.board.mover) | disc | claimed & splat(if is_odd { shape.all() } else { soon_enough });
        let [up, falling, level, rising] = directions(shape.stride());
        let (mut their_fours, mut own_fours) =
            (four_starts(theirs, up), threats & claimed & splat(soon_enough));
        for step in [falling, level, rising] {
            // A four that lies cell for cell above one of the follower's comes too late.
            let starts = four_starts(own, step);
            their_fours = their_fours | four_starts(theirs, step) & up_to_lowest(starts);
            own_fours = own_fours | starts;
        }
        if target > Score::DRAW {
            applies &= own_fours.occupied_lanes();
        }
        applies & their_fours.empty_lanes()
    }
}

/// The top row and every second row below it.
#[inline(always)]
pub fn claimed_rows<S: Shape>(shape: &S) -> S::Cells {
    if shape.size().rows() % 2 == 0 { shape.even_rows() } else { shape.odd_rows() }
}
