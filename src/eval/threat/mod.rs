//! Threats, the empty cells that would complete a line, and the means to make more.
//!
//! `fourfall tune weights` fits the weights, for each variant apart, so that 100 `cp` multiply the odds of winning
//! by e. docs/how-it-works.md explains the terms.
//!
//! The weights are fitted to lines of four, and serve for every length. A term's name counts discs as for four too, so
//! `lines-of-two` are those that lack two discs.

mod pops;
mod sets;
mod side;
mod zugzwang;

use sets::{count, lead};
use side::Side;

use super::Term;
use crate::game::{Board, Cells, Column, Shape, Variant};

/// More than all other terms come to, and not fitted.
const DECISIVE: i32 = 3000;

#[inline(always)]
pub fn terms<S: Shape>(shape: &S, variant: Variant, board: Board<S::Cells>, mut add: impl FnMut(Term)) {
    let sides @ [own, other] = &Side::both(shape, variant, board);
    let playable = board.playable(shape);
    let cornered = board.safe_drops(shape).is_empty() && !playable.is_empty();
    let (wins, blocks) = (count(own.threats & playable), count(other.threats & playable));
    // Only a pop can save a side that has no safe drop.
    let lost = wins == 0 && cornered && !variant.has_pops();
    add(Term { name: "four-next", count: wins - i32::from(lost) * blocks.max(1), weight: DECISIVE });

    let mut both = |name, count, classic, popout| {
        add(Term { name, count, weight: if variant.has_pops() { popout } else { classic } });
    };
    let one_up = playable << 1;
    let centre = centre(shape);
    both("to-move", 1, 44, 152);
    both("must-block", -blocks, 109, 252);
    both("forcing-drops", own.forcing_lines, 71, 102);
    both("threats-one-up", lead(own.threats & one_up, other.threats & one_up), 20, 115);
    both("stacked-threats", own.has_stack(shape, other) - other.has_stack(shape, own), 92, 36);
    both("stack-seeds", lead(own.stack_seeds(shape, other), other.stack_seeds(shape, own)), 35, 9);
    both("playable-seeds", lead(own.seeds & playable, other.seeds & playable), 27, 34);
    both("seeds-one-up", lead(own.seeds & one_up, other.seeds & one_up), 19, 22);
    both("lines-of-two", own.twos - other.twos, 17, 15);
    both("lines-of-one", own.ones - other.ones, 17, 12);
    both("upright-twos", lead(own.upright.lacking(2), other.upright.lacking(2)), 25, 27);
    both("centre-discs", lead(own.discs & centre, other.discs & centre), 3, 20);
    if shape.geometry().length() > 4 {
        both("lines-begun", own.begun - other.begun, 4, 4);
    }

    let mut add = |name, count, weight| add(Term { name, count, weight });
    match variant {
        Variant::Classic => zugzwang::terms(shape, board, sides, add),
        Variant::PopOut => {
            add("no-safe-drop", -i32::from(cornered), 128);
            pops::terms(shape, board, sides, add);
        }
    }
}

/// The middle column, or the middle two.
#[inline(always)]
fn centre<S: Shape>(shape: &S) -> S::Cells {
    let columns = shape.size().columns() as u8;
    shape.column(Column::from_index(columns / 2)) | shape.column(Column::from_index((columns - 1) / 2))
}
