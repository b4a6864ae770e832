//! What the search and the atlas find.

use crate::{game::Move, value::Verdict};

/// A verdict, and a move that achieves it if it is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub verdict: Verdict,
    pub best: Option<Move>,
}

impl Answer {
    pub fn unknown(refuted: u32) -> Self {
        Self { verdict: Verdict::Unknown { refuted }, best: None }
    }
}
