//! What one side has on the board.

use super::sets::{any, count, up_to};
use crate::{
    eval::open_lines::OpenLines,
    game::{Board, Cells, Shape, Variant},
};

/// What one side has on the board. Lines count only if they run through `usable` cells and its own discs.
pub struct Side<C> {
    pub discs: C,
    pub threats: C,
    /// The empty cells that can still matter to this side.
    pub usable: C,
    /// The empty cells of level and slanted lines that lack two discs: a disc in one makes a threat of the other.
    pub seeds: C,
    /// The seeds that one safe drop would turn into threats.
    pub ripe_seeds: C,
    /// The discs in the level and slanted lines that lack more than three, which only lines of five and six can.
    pub begun: i32,
    /// Level and slanted lines that lack three discs: with lines of four, those that have one.
    pub ones: i32,
    /// Level and slanted lines that lack two.
    pub twos: i32,
    /// The lines that lack two, whose empty cells are both playable, so that a drop in one forces a reply in the other.
    pub forcing_lines: i32,
    pub upright: OpenLines<C>,
}

impl<C: Cells> Side<C> {
    /// The side to move, then the other.
    #[inline(always)]
    pub fn both(shape: &impl Shape<Cells = C>, variant: Variant, board: Board<C>) -> [Self; 2] {
        let (own, other) = (board.threats(shape), board.passed().threats(shape));
        // In classic a column ends the game at a threat that both have, or at the upper of a stacked pair. And a
        // cell just above a threat comes too late for the other side. Pops can undo all of that.
        let reached = up_to(shape, own & other | own & own << 1 | other & other << 1);
        let usable = |against: C| match variant {
            Variant::Classic => board.empty(shape) & reached & !(against << 1),
            Variant::PopOut => board.empty(shape),
        };
        [Self::new(shape, board, usable(other)), Self::new(shape, board.passed(), usable(own))]
    }

    #[inline(always)]
    fn new(shape: &impl Shape<Cells = C>, board: Board<C>, usable: C) -> Self {
        let (discs, threats, playable) = (board.mover, board.threats(shape), board.playable(shape));
        let safe = playable & !(board.passed().threats(shape) >> 1);
        let geometry = shape.geometry();
        let [up, crossing @ ..] = geometry.directions();
        let (mut begun, mut ones, mut twos, mut forcing_lines) = (0, 0, 0, 0);
        let (mut seeds, mut ripe_seeds) = (C::NONE, C::NONE);
        for step in crossing {
            let lines = OpenLines::along(geometry, step, discs, usable);
            let two_short = lines.lacking(2);
            for held in 1..geometry.length() - 3 {
                begun += held as i32 * count(lines.holding(held));
            }
            ones += count(lines.lacking(3));
            twos += count(two_short);
            forcing_lines += count(two_short & geometry.starts(discs | playable, step));
            seeds = seeds | geometry.cells(two_short, step);
            ripe_seeds = ripe_seeds | geometry.cells(two_short & !geometry.starts(!safe, step), step);
        }
        let seeds = seeds & usable & !threats;
        let ripe_seeds = ripe_seeds & seeds & !playable;
        let upright = OpenLines::along(geometry, up, discs, usable);
        Self { discs, threats, usable, seeds, ripe_seeds, begun, ones, twos, forcing_lines, upright }
    }

    /// 1 if a threat lies directly on another, with none of `other`'s in the way: blocking the lower opens the upper.
    #[inline(always)]
    pub fn has_stack(&self, shape: &impl Shape<Cells = C>, other: &Self) -> i32 {
        any(self.threats & self.threats << 1 & up_to(shape, other.threats) & !other.threats)
    }

    /// The seeds that would make such a stack.
    #[inline(always)]
    pub fn stack_seeds(&self, shape: &impl Shape<Cells = C>, other: &Self) -> C {
        self.seeds & (self.threats << 1 | self.threats >> 1) & up_to(shape, other.threats)
    }

    /// The threats that are not playable yet, and not just above one of `other`'s.
    #[inline(always)]
    pub fn waiting_threats(&self, other: &Self, playable: C) -> C {
        self.threats & self.usable & !playable & !(other.threats << 1)
    }
}
