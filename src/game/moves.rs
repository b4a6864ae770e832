//! Moves, and a list of them that needs no allocation.

use std::{
    fmt,
    ops::{Deref, DerefMut},
};

use super::{Column, Size};

/// A move. It displays as `4`, `p4` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Drop a disc into a column.
    Drop(Column),
    /// In PopOut, take one's own disc from the bottom of a column.
    Pop(Column),
    /// In PopOut, end the game on a full board.
    Draw,
}

impl Move {
    /// The same move on the mirror image of the board.
    pub(crate) fn mirrored(self, size: Size) -> Self {
        match self {
            Self::Drop(column) => Self::Drop(column.mirrored(size)),
            Self::Pop(column) => Self::Pop(column.mirrored(size)),
            Self::Draw => Self::Draw,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drop(column) => write!(f, "{column}"),
            Self::Pop(column) => write!(f, "p{column}"),
            Self::Draw => f.write_str("draw"),
        }
    }
}

/// The moves of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveList {
    moves: [Move; Self::CAPACITY],
    len: usize,
}

impl MoveList {
    /// A drop and a pop in each column. `draw` needs a full board, which has no drops.
    pub const CAPACITY: usize = 2 * Size::MAX_COLUMNS;

    #[inline]
    pub fn push(&mut self, mv: Move) {
        self.moves[self.len] = mv;
        self.len += 1;
    }
}

impl Default for MoveList {
    #[inline]
    fn default() -> Self {
        Self { moves: [Move::Draw; Self::CAPACITY], len: 0 }
    }
}

impl Extend<Move> for MoveList {
    #[inline]
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        moves.into_iter().for_each(|mv| self.push(mv));
    }
}

impl FromIterator<Move> for MoveList {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut list = Self::default();
        list.extend(moves);
        list
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len]
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.moves[..self.len]
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = std::iter::Take<std::array::IntoIter<Move, { MoveList::CAPACITY }>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.moves.into_iter().take(self.len)
    }
}
