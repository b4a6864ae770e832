//! What long work reports as it goes.

use std::time::Duration;

use crate::{game::Move, search::Score, solve::Verdict};

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Progress(Progress<'a>),
    /// An analysis knows more about a move than before.
    Valued(MoveValue),
}

#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub depth: u32,
    /// The score and the line of play that leads to it. A proof has none to show until it is done.
    pub line: Option<(Score, &'a [Move])>,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// The worth of a move to the side that would make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveValue {
    pub mv: Move,
    pub verdict: Verdict,
    /// What the heuristic search makes of it, which matters while the verdict is unknown.
    pub guess: Score,
}
