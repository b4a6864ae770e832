//! The weights of the move ordering, as `fourfall train-ordering --variant popout` prints them.

use super::ordering::{Terms, Weights};

pub const WEIGHTS: Weights = Weights::new(Terms {
    safe_replies: [-27, -24],
    forces_a_reply: [328, 106],
    leaves_no_drop: [201, 171],
    pops_offered: [-52, -16],
    threats: [92, 57],
    threat_makers: [13, 12],
    playable_threat_makers: [34, 8],
    other_threat_makers: [-6, -1],
    pop: [-113, -86],
    lines_spoilt: [12, -2],
    height: [-38, -14],
    history: [106, 185],
});
