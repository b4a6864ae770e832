//! How much of the tree a search may skip.

use std::str::FromStr;

use crate::sys::text::{UnknownName, names};

/// How much of the tree a search may skip. The score is the same with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pruning {
    /// Plain minimax.
    None,
    /// Textbook alpha-beta, with columns from left to right.
    AlphaBeta,
    /// Alpha-beta with move ordering, a table and every other technique.
    #[default]
    Full,
}

names!(pub Pruning: None "none", AlphaBeta "alphabeta", Full "full");

impl Pruning {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::None, Self::AlphaBeta, Self::Full];

    pub(crate) fn techniques(self) -> Techniques {
        let full = self == Self::Full;
        Techniques {
            cutoffs: self != Self::None,
            ordering: full,
            table: full,
            symmetry: full,
            forced_moves: full,
            null_windows: full,
        }
    }
}

impl FromStr for Pruning {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        UnknownName::find("kind of pruning", word, Self::ALL, Self::name)
    }
}

/// The ways to save nodes, each with its own switch so that its share can be measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques {
    /// Leave a position as soon as one move shows that the other side will avoid it.
    pub cutoffs: bool,
    /// Try the likeliest moves first.
    pub ordering: bool,
    /// Remember scores and best moves by position.
    pub table: bool,
    /// Treat a position and its mirror image as one.
    pub symmetry: bool,
    /// See a win in one without trying moves, and skip the drops that allow one.
    pub forced_moves: bool,
    /// After the first move, only ask whether another is better.
    pub null_windows: bool,
}
