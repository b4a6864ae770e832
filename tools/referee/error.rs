//! Why a run ends before its last game.

use std::{io, path::PathBuf};

use fourfall::internal::Quoted;

use crate::{openings::OpeningsError, record_file::FileError, ugi::EngineError};

#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Interrupted,
    #[error("a player quit")]
    Quit,
    #[error("the test is decided")]
    Decided,
    /// A wrong call that the parser of arguments cannot see.
    #[error("{0}")]
    Call(String),
    #[error("the output is closed")]
    OutputClosed,
    #[error("the input ended before the game did")]
    InputEnded,
    #[error("{name} cannot play: {error}")]
    Engine { name: String, error: EngineError },
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error(transparent)]
    Record(#[from] FileError),
    #[error("{} and {} differ in players or rules, so they have no sum", Quoted::path(.0), Quoted::path(.1))]
    Unrelated(PathBuf, PathBuf),
    #[error(transparent)]
    Signals(#[from] ctrlc::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Stop {
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Quit | Self::Decided | Self::OutputClosed => 0,
            Self::Call(_) | Self::Openings(OpeningsError::TooLong(_) | OpeningsError::NoFile) => 2,
            Self::Interrupted => 130,
            _ => 1,
        }
    }
}
