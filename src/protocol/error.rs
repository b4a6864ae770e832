//! Why a command is refused.

use std::fmt;

use crate::{
    EngineError, FenError, IllegalMove, MoveError, NoMemory, ParseMoveError,
    sys::text::{LineTooLong, names},
};

/// The kind of an error, for programs to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    UnknownCommand,
    BadArgument,
    IllegalMove,
    GameOver,
    BadPosition,
    NoHistory,
    UnknownOption,
    TooLong,
    NoMemory,
    NoPuzzle,
}

names! { Code:
    UnknownCommand "unknown-command", BadArgument "bad-argument", IllegalMove "illegal-move", GameOver "game-over",
    BadPosition "bad-position", NoHistory "no-history", UnknownOption "unknown-option", TooLong "too-long",
    NoMemory "no-memory", NoPuzzle "no-puzzle"
}

impl Code {
    pub fn because(self, message: impl fmt::Display) -> Error {
        Error { code: self, message: message.to_string() }
    }
}

/// It displays as the whole reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("error {code} {message}")]
pub struct Error {
    pub code: Code,
    pub message: String,
}

pub fn bad_argument(message: impl fmt::Display) -> Error {
    Code::BadArgument.because(message)
}

impl From<ParseMoveError> for Error {
    fn from(error: ParseMoveError) -> Self {
        if error.is_off_the_board() { Code::IllegalMove } else { Code::BadArgument }.because(error)
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::IllegalMove(illegal) => illegal.into(),
            EngineError::GameOver => Code::GameOver.because(error),
            EngineError::NoPuzzle(_) => Code::NoPuzzle.because(error),
            _ => bad_argument(error),
        }
    }
}

impl From<IllegalMove> for Error {
    fn from(error: IllegalMove) -> Self {
        match error.cause() {
            MoveError::GameOver => Code::GameOver,
            MoveError::TooLong => Code::TooLong,
            _ => Code::IllegalMove,
        }
        .because(error)
    }
}

impl From<FenError> for Error {
    fn from(error: FenError) -> Self {
        Code::BadPosition.because(error)
    }
}

impl From<LineTooLong> for Error {
    fn from(error: LineTooLong) -> Self {
        Code::TooLong.because(error)
    }
}

impl From<NoMemory> for Error {
    fn from(error: NoMemory) -> Self {
        Code::NoMemory.because(error)
    }
}
