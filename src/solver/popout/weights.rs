//! The weights of the move ordering, as `fourfall train-ordering --variant popout` prints them.

use super::ordering::{Terms, Weights};

pub const WEIGHTS: Weights = Weights::new(Terms {
    safe_replies: [-29, -25],
    forces_a_reply: [327, 98],
    leaves_no_drop: [197, 174],
    pops_offered: [-54, -16],
    threats: [90, 59],
    threat_makers: [14, 11],
    playable_threat_makers: [37, 8],
    other_threat_makers: [-6, -1],
    pop: [-109, -93],
    lines_spoilt: [7, -2],
    height: [-40, -15],
    history: [86, 182],
});
