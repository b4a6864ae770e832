//! The lines that a side could still fill.

use crate::game::{Cells, Geometry};

/// The lines in one direction that hold no disc of the other side, and how many of one's own each holds. Each line
/// is marked at its start.
pub struct OpenLines<C> {
    open: C,
    /// The binary digits of each line's count, from the lowest.
    digits: [C; 3],
    length: u32,
}

impl<C: Cells> OpenLines<C> {
    #[inline(always)]
    pub fn along(geometry: Geometry, step: u32, own: C, empty: C) -> Self {
        // Adds the cells of every line at once. Four are quickest as two pairs.
        let (single, pair) = (own ^ own >> step, own & own >> step);
        let mut digits = [single, pair, C::NONE];
        if geometry.length() == 4 {
            let (far_single, far_pair) = (single >> (2 * step), pair >> (2 * step));
            digits = [single ^ far_single, pair ^ far_pair | single & far_single, C::NONE];
        } else {
            for along in 2..geometry.length() {
                let ([ones, twos, fours], next) = (digits, own >> (along * step));
                digits = [ones ^ next, twos ^ ones & next, fours | twos & ones & next];
            }
        }
        Self { open: geometry.starts(own | empty, step), digits, length: geometry.length() }
    }

    /// The lines with just so many discs, which must be too few to win.
    #[inline(always)]
    pub fn holding(&self, discs: u32) -> C {
        let digit =
            |place: usize| if discs >> place & 1 == 1 { self.digits[place] } else { !self.digits[place] };
        self.open & digit(0) & digit(1) & digit(2)
    }

    /// The lines that need just so many more discs.
    #[inline(always)]
    pub fn lacking(&self, discs: u32) -> C {
        self.holding(self.length - discs)
    }
}
