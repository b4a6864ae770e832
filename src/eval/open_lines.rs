//! The lines of four that a side could still fill.

use crate::game::{Cells, four_starts};

/// The lines in one direction that hold no disc of the other side, by how many of one's own they hold. Each line
/// is marked at its lowest bit.
pub struct OpenLines<C> {
    pub ones: C,
    pub twos: C,
    pub threes: C,
}

impl<C: Cells> OpenLines<C> {
    #[inline(always)]
    pub fn along(step: u32, own: C, empty: C) -> Self {
        let open = four_starts(own | empty, step);
        // Adds the four cells of every line at once, as two pairs.
        let (single, pair) = (own ^ own >> step, own & own >> step);
        let (far_single, far_pair) = (single >> (2 * step), pair >> (2 * step));
        let odd = open & (single ^ far_single);
        let two_or_three = open & (pair ^ far_pair | single & far_single);
        Self { ones: odd & !two_or_three, twos: two_or_three & !odd, threes: two_or_three & odd }
    }
}
