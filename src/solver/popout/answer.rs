//! What the searches and the atlas are asked, and what they find.

use crate::{
    game::{Game, Move, Position, Repetitions},
    value::Verdict,
};

/// All of a game that its result depends on.
pub struct Situation {
    pub position: Position,
    pub drawn: Repetitions,
}

impl Situation {
    pub fn of(game: &Game) -> Self {
        Self { position: *game.position(), drawn: game.repetitions_ahead() }
    }
}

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
