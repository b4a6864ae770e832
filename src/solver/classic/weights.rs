//! The weights of the move ordering, as `fourfall train-ordering` prints them.

use super::ordering::{Terms, Weights};
use crate::game::Size;

/// The weights that suit a board, and their name.
pub fn weights_for(size: Size) -> (&'static str, &'static Weights) {
    if size.rows() == 4 { ("FOUR_ROWS", &FOUR_ROWS) } else { ("WEIGHTS", &WEIGHTS) }
}

/// Learned on 7x6.
pub const WEIGHTS: Weights = Weights::new(Terms {
    new_threats: [192, 154, 293, 99, 167, 117, 261, 154],
    new_threats_in_own_rows: [-21, -50, -60, 54, -23, 6, -73, 61],
    stacked_threats: [188, 70, 230, 347, 37, -7, 245, 302],
    under_own_threat: [-344, -513, -572, -602, -245, -350, -745, -659],
    own_threats_above: [79, 57, 88, 112, 45, 94, 139, 135],
    in_own_row: [-8, 26, -22, 60, -14, 41, -18, 70],
    on_last_disc: [52, 24, 9, 21, 48, 52, 3, 27],
    safe_replies: [-73, -80, -47, -57, -75, -82, -60, -54],
    lines: [24, 16, 11, -5, 23, 20, 1, -9],
    open_lines: [27, 14, 13, 17, 23, 15, 7, 20],
    lines_extended: [8, 7, 36, 25, 4, -4, 21, 27],
    lines_blocked: [50, 51, 11, 16, 62, 47, 7, 19],
    lines_offered: [17, 22, 4, 16, 11, 15, 10, 15],
});

/// Learned on 9x4. With so few diagonals, a threat in the right row counts for more.
pub const FOUR_ROWS: Weights = Weights::new(Terms {
    new_threats: [156, 165, 311, 65, 181, 96, 226, 120],
    new_threats_in_own_rows: [-6, -18, -59, 134, -42, -53, -76, 44],
    stacked_threats: [117, 3, 200, 428, 109, 72, 269, 312],
    under_own_threat: [-162, -345, -514, -636, -202, -391, -548, -604],
    own_threats_above: [65, 42, 123, 122, 81, 58, 113, 116],
    in_own_row: [0, 31, -31, 54, -8, 43, -24, 64],
    on_last_disc: [24, 53, 9, 13, 2, 23, 13, 9],
    safe_replies: [-63, -84, -51, -54, -61, -89, -49, -59],
    lines: [25, 25, 10, -3, 18, 29, 13, -11],
    open_lines: [29, 20, 10, 18, 19, 15, 8, 24],
    lines_extended: [14, -1, 28, 35, -4, -2, 33, 35],
    lines_blocked: [57, 60, 20, 21, 46, 59, 22, 8],
    lines_offered: [19, 24, 8, 18, 19, 24, 4, 10],
});
