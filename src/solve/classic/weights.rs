//! The weights of the move ordering, as `fourfall train-ordering` prints them.

use super::ordering::Weights;

pub const WEIGHTS: Weights = [
    [212, -1, 20, 108, -255, -13, -70, -2, 37, 21, 29, 9, 48, 12],
    [147, -58, 75, 47, -376, 36, -81, -6, 22, 24, 9, 8, 52, 16],
    [299, -40, 173, 160, -459, -6, -55, -5, 88, 21, 10, 15, 13, 3],
    [122, 52, 28, 237, -589, 62, -49, -2, 132, -6, 16, 22, 15, 16],
];
