//! The length of a winning line.

use std::{fmt, str::FromStr};

use crate::sys::text::Quoted;

/// How many discs in a line win: 3 to 6. A longer line wins too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Connect(u8);

/// A number or a word that is no length of a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a length of a line; use connect 3, 4, 5 or 6")]
pub struct ConnectError(Quoted);

impl Connect {
    /// The usual game, and the default.
    pub const FOUR: Self = Self(4);
    pub(crate) const FIVE: Self = Self(5);
    /// Every length, from the shortest.
    pub(crate) const ALL: [Self; 4] = [Self(3), Self::FOUR, Self::FIVE, Self(6)];

    /// A length, if the rules allow it.
    pub fn new(length: u32) -> Result<Self, ConnectError> {
        let known = Self::ALL.into_iter().find(|connect| connect.get() == length);
        known.ok_or_else(|| ConnectError(Quoted::new(&length.to_string())))
    }

    /// The number of discs.
    #[inline(always)]
    pub const fn get(self) -> u32 {
        self.0 as u32
    }

    /// The number in English, for sentences such as "red completes five".
    pub const fn word(self) -> &'static str {
        ["three", "four", "five", "six"][self.0 as usize - 3]
    }

    /// What ends a list of rules: ` connect 5`, or nothing for four.
    pub(crate) fn suffix(self) -> String {
        if self == Self::FOUR { String::new() } else { format!(" connect {self}") }
    }
}

impl Default for Connect {
    fn default() -> Self {
        Self::FOUR
    }
}

impl fmt::Display for Connect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Connect {
    type Err = ConnectError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Self::new(word.parse().map_err(|_| ConnectError(Quoted::new(word)))?)
    }
}
