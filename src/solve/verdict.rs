//! What is proved about a position.

use std::cmp::Ordering;

use super::classic::Score;
use crate::game::{Game, Position, Status};

/// What is proved about a position, for the side to move.
///
/// `plies` counts from the position to the end of the game, the winner hurrying and the loser stalling. It is
/// `None` when only the outcome was proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The side to move can force a win.
    Win {
        /// The length of the game from here.
        plies: Option<u32>,
    },
    /// The other side can force a win.
    Loss {
        /// The length of the game from here.
        plies: Option<u32>,
    },
    /// Neither side can force a win.
    Draw,
    /// A limit came before the proof.
    Unknown {
        /// Neither side can force a win within this many plies.
        refuted: u32,
    },
}

impl Verdict {
    /// The verdict on the move that ended `game`, for the side that made it.
    pub(crate) fn on_last_move(game: &Game) -> Option<Self> {
        match game.status() {
            Status::Won(winner) if winner == game.position().turn() => Some(Self::Loss { plies: Some(1) }),
            Status::Won(_) => Some(Self::Win { plies: Some(1) }),
            Status::Drawn(_) => Some(Self::Draw),
            Status::Turn(_) => None,
        }
    }

    pub(crate) fn is_proved(self) -> bool {
        !matches!(self, Self::Unknown { .. })
    }

    /// Whether more search has nothing to add.
    pub(crate) fn is_exact(self) -> bool {
        matches!(self, Self::Win { plies: Some(_) } | Self::Loss { plies: Some(_) } | Self::Draw)
    }

    /// Whether this says more than `known`, an earlier verdict on the same position.
    pub(crate) fn improves_on(self, known: Self) -> bool {
        match (self, known) {
            (Self::Unknown { refuted: new }, Self::Unknown { refuted: known }) => new > known,
            _ => self.is_proved() && !known.is_proved() || self.is_exact() && !known.is_exact(),
        }
    }

    /// Whether a search of `depth` plies may report this.
    pub(crate) fn is_within(self, depth: u32) -> bool {
        !matches!(self, Self::Win { plies: Some(plies) } | Self::Loss { plies: Some(plies) } if plies > depth)
    }

    pub(crate) fn without_length(self) -> Self {
        match self {
            Self::Win { .. } => Self::Win { plies: None },
            Self::Loss { .. } => Self::Loss { plies: None },
            _ => self,
        }
    }

    /// The verdict on the move that led to this position, for the side that made it.
    pub(crate) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win { plies } => Self::Loss { plies: plies.map(|plies| plies + 1) },
            Self::Loss { plies } => Self::Win { plies: plies.map(|plies| plies + 1) },
            Self::Draw => Self::Draw,
            Self::Unknown { refuted } => Self::Unknown { refuted: refuted + 1 },
        }
    }

    /// The classic score of published test sets: 0 for a draw, else one more than the discs the winner has left.
    pub(crate) fn score(self, position: &Position) -> Option<i32> {
        let for_winner = |plies: u32| Score::of_win(position.size(), position.discs() + plies).0;
        match self {
            Self::Win { plies } => plies.map(for_winner),
            Self::Loss { plies } => plies.map(|plies| -for_winner(plies)),
            Self::Draw => Some(0),
            Self::Unknown { .. } => None,
        }
    }

    /// Which verdict the side to move would rather have: the quickest win, an open game, a draw, the slowest loss.
    pub(crate) fn preference(self, other: Self) -> Ordering {
        let rank = |verdict| match verdict {
            Self::Loss { plies } => (0, plies.unwrap_or(0)),
            Self::Draw => (1, 0),
            Self::Unknown { .. } => (2, 0),
            Self::Win { plies } => (3, plies.map_or(0, |plies| u32::MAX - plies)),
        };
        rank(self).cmp(&rank(other))
    }
}
