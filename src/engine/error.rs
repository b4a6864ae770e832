//! Why the engine refuses a question or a setting.

use crate::game::IllegalMove;

/// Why the engine refuses a question or a setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The question needs a game that goes on.
    #[error("the game is over")]
    GameOver,
    /// One of the moves to choose among cannot be played.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// An argument is out of range or at odds with another. The text says which, for people.
    #[error("{0}")]
    BadArgument(String),
    /// The limits came before a puzzle of this many plies was found.
    #[error("no puzzle of {0} plies turned up; try again, or ask for a shorter one")]
    NoPuzzle(u32),
}

impl EngineError {
    pub(super) fn bad(message: impl Into<String>) -> Self {
        Self::BadArgument(message.into())
    }

    pub(super) fn check_count(name: &str, count: usize, most: usize) -> Result<usize, Self> {
        if (1..=most).contains(&count) {
            Ok(count)
        } else {
            Err(Self::bad(format!("{name} is {count}; use 1 to {most}")))
        }
    }
}
