//! The weights of the move ordering, as `fourfall train-ordering` prints them. They were fitted by its method to exact
//! scores on 7x6, and to outcomes on eight boards from 9x4 to 8x8. Habits count half at costly nodes, which suits large proofs.

use super::ordering::{Terms, Weights};

pub const WEIGHTS: Weights = Weights::new(Terms {
    new_threats: [990, 437, 1010, 428, -247, 107, 40, 18],
    new_threats_in_own_rows: [-68, 86, -345, 366, 163, -110, 222, -123],
    stacked_threats: [246, 632, 529, 1577, -458, -331, 91, -51],
    under_own_threat: [-1554, -2057, -1943, -2547, 392, -660, -107, 144],
    own_threats_above: [536, 479, 541, 569, -30, 83, 15, -30],
    in_own_row: [-98, 114, -82, 226, 44, -49, 9, 12],
    on_last_disc: [147, 104, -8, 134, 103, -12, -28, 18],
    safe_replies: [-283, -346, -219, -276, -70, -44, 10, -12],
    lines: [47, 52, 73, 11, 0, -32, -27, 4],
    open_lines: [121, 92, 32, 74, 6, -19, 5, 1],
    lines_extended: [73, 24, 153, 121, -3, -19, 13, 6],
    lines_blocked: [226, 245, 125, 107, 77, -43, 24, 15],
    lines_offered: [58, 94, 3, 62, -21, 0, -11, 0],
    hopeful: [63, 54, 83, 50, 76, 23, 7, 33],
    fills_column: [75, 95, 109, 31, 58, -5, -35, 8],
    habit: [3, 4, 4, 4, 0, 0, -2, -2],
    habit_after_drop: [6, 6, 6, 5, 1, 0, -3, -3],
    habit_with_threats: [4, 4, 5, 4, 0, 1, -2, -2],
    habit_with_parity: [4, 4, 4, 4, 0, 0, -2, -2],
    habit_with_neighbours: [6, 5, 5, 5, 0, 1, -3, -3],
    habit_with_lines: [4, 3, 4, 4, 0, 1, -2, -2],
});
