//! The weights of the move ordering, as `fourfall train-ordering` prints them.

use super::ordering::{Terms, Weights};
use crate::game::Size;

/// The weights that suit a board, and their name.
pub fn weights_for(size: Size) -> (&'static str, &'static Weights) {
    if size.rows() == 4 { ("FOUR_ROWS", &FOUR_ROWS) } else { ("WEIGHTS", &WEIGHTS) }
}

/// Learned on 7x6.
pub const WEIGHTS: Weights = Weights::new(Terms {
    new_threats: [200, 140, 279, 99, 174, 152, 264, 142],
    new_threats_in_own_rows: [-34, -66, -56, 73, -38, -17, -69, 53],
    stacked_threats: [150, 32, 230, 293, 72, -11, 266, 268],
    under_own_threat: [-312, -491, -527, -621, -218, -362, -689, -607],
    own_threats_above: [74, 66, 109, 115, 43, 89, 128, 127],
    in_own_row: [-13, 30, -19, 62, -11, 35, -24, 70],
    on_last_disc: [43, 31, 4, 11, 50, 40, 8, 16],
    safe_replies: [-65, -82, -46, -59, -70, -81, -53, -55],
    lines: [24, 14, 11, -3, 21, 20, 3, -8],
    open_lines: [26, 12, 13, 16, 23, 14, 11, 19],
    lines_extended: [-1, 8, 33, 24, 6, -5, 22, 27],
    lines_blocked: [53, 58, 18, 16, 54, 48, 13, 23],
    lines_offered: [18, 24, 5, 15, 11, 15, 11, 16],
});

/// Learned on 9x4. With so few diagonals, a threat in the right row counts for more.
pub const FOUR_ROWS: Weights = Weights::new(Terms {
    new_threats: [162, 168, 309, 71, 178, 117, 238, 121],
    new_threats_in_own_rows: [-36, -28, -56, 135, -24, -39, -76, 47],
    stacked_threats: [114, 32, 203, 404, 49, 54, 223, 346],
    under_own_threat: [-155, -356, -524, -613, -197, -388, -552, -612],
    own_threats_above: [43, 41, 114, 124, 69, 68, 124, 119],
    in_own_row: [-4, 25, -26, 64, -12, 43, -22, 63],
    on_last_disc: [23, 37, 2, 22, 9, 16, 18, 6],
    safe_replies: [-64, -85, -47, -54, -63, -83, -47, -57],
    lines: [26, 24, 9, -3, 21, 24, 11, -11],
    open_lines: [27, 19, 13, 16, 22, 12, 11, 23],
    lines_extended: [12, -5, 30, 34, -4, -5, 31, 36],
    lines_blocked: [56, 58, 22, 19, 48, 63, 21, 9],
    lines_offered: [15, 19, 7, 19, 17, 22, 4, 14],
});
