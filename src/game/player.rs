//! The two sides.

use std::str::FromStr;

use crate::sys::text::{Quoted, names};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The side that starts, unless a game says otherwise.
    Red,
    /// The other side.
    Black,
}

names!(Player: Red "red", Black "black");

impl Player {
    /// The other side.
    pub const fn opponent(self) -> Self {
        match self {
            Self::Red => Self::Black,
            Self::Black => Self::Red,
        }
    }
}

/// A word that names neither side.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a player; use red or black")]
pub struct UnknownPlayer(Quoted);

impl FromStr for Player {
    type Err = UnknownPlayer;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = [Self::Red, Self::Black].into_iter().find(|each| each.name().eq_ignore_ascii_case(word));
        named.ok_or_else(|| UnknownPlayer(Quoted::new(word)))
    }
}
