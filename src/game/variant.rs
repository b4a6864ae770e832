//! The two games.

use std::str::FromStr;

use crate::sys::text::{Quoted, names};

/// Which rules a game is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Connect Four: discs are only dropped, and a full board is a draw.
    #[default]
    Classic,
    /// A player may also pop a disc of their own out of the bottom row.
    PopOut,
}

names!(Variant: Classic "classic", PopOut "popout");

impl Variant {
    /// Whether discs may leave the board, so that positions can recur and a full board need not end the game.
    #[inline(always)]
    pub fn has_pops(self) -> bool {
        self == Self::PopOut
    }
}

/// A word that names no variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a variant; use classic or popout")]
pub struct UnknownVariant(Quoted);

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named =
            [Self::Classic, Self::PopOut].into_iter().find(|each| each.name().eq_ignore_ascii_case(word));
        named.ok_or_else(|| UnknownVariant(Quoted::new(word)))
    }
}
