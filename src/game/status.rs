//! How a game stands.

use super::Player;

/// Whether a game goes on, and if not, how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The game goes on, with this side to move.
    Turn(Player),
    /// This side has completed a line.
    Won(Player),
    /// Nobody won.
    Drawn(DrawReason),
}

/// Why a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawReason {
    /// The board is full and, in PopOut, the side to move played `draw`.
    Full,
    /// A position occurred for the third time.
    Repetition,
}

impl Status {
    /// Whether the game has ended.
    pub fn is_over(self) -> bool {
        !matches!(self, Self::Turn(_))
    }
}
