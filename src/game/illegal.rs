//! Why a move is refused.

use std::fmt;

use super::{Column, Move, Player, Size};

pub const MAX_MOVES: usize = 100_000;

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The board is narrower than that.
    #[error("there is no column {0} on a {1} board")]
    NoSuchColumn(Column, Size),
    /// The column has no room.
    #[error("column {0} is full")]
    ColumnFull(Column),
    /// A pop or `draw` in classic.
    #[error("only drops are allowed in classic")]
    NotInClassic,
    /// A pop from an empty column.
    #[error("column {0} is empty")]
    NothingToPop(Column),
    /// A pop of the other side's disc.
    #[error("the bottom disc of column {0} is {1}'s")]
    NotOwnDisc(Column, Player),
    /// `draw` while a column has room.
    #[error("draw needs a full board")]
    BoardNotFull,
    /// The game is as long as a game can be.
    #[error("a game has at most {} moves", MAX_MOVES)]
    TooLong,
}

/// A move of a list that cannot be played, and what could be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct IllegalMove {
    pub(super) cause: MoveError,
    pub(super) mv: Move,
    /// Its place in the list, counted from 1, unless it stands alone.
    pub(super) number: Option<usize>,
    pub(super) legal: Vec<Move>,
}

impl IllegalMove {
    /// Why the move is refused.
    pub fn cause(&self) -> MoveError {
        self.cause
    }

    /// How many moves of the list come before it.
    pub fn index(&self) -> usize {
        self.number.map_or(0, |number| number - 1)
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "move {number} of the list, '{}',", self.mv)?,
            None => write!(f, "'{}'", self.mv)?,
        }
        write!(f, " cannot be played: {}; ", self.cause)?;
        match self.cause {
            MoveError::GameOver | MoveError::TooLong if self.number > Some(1) => {
                f.write_str("end the list before it")
            }
            MoveError::GameOver | MoveError::TooLong => f.write_str("undo a move or start a new game"),
            _ => {
                f.write_str("the legal moves are")?;
                self.legal.iter().try_for_each(|mv| write!(f, " {mv}"))
            }
        }
    }
}
