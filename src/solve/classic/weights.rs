//! The weights of the move ordering, as `fourfall train-ordering` prints them.

use super::ordering::Weights;

pub const WEIGHTS: Weights = [
    [183, -28, 55, 154, -298, -9, -61, -1, 36, 23, 26, 0, 50, 11],
    [139, -45, 77, 30, -407, 30, -90, -2, 66, 22, 13, 2, 52, 21],
    [270, -62, 181, 220, -572, -17, -54, -7, 109, 12, 9, 29, 17, 8],
    [131, 75, 17, 295, -578, 67, -57, -2, 123, -7, 19, 28, 17, 18],
];
