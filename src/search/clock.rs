//! How long to think with a clock running.

use std::{num::NonZeroU32, time::Duration};

use crate::game::{Game, Variant};

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time on the clock.
    pub remaining: Duration,
    /// What the clock gains after each move.
    pub increment: Duration,
    /// How many moves, this one included, are due before the clock gets more time; `None` if it never does.
    pub moves_to_go: Option<NonZeroU32>,
}

impl Clock {
    /// A clock that has to last for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }

    /// The time for this move, given that each move loses `overhead` on its way to whoever keeps the clock.
    pub(crate) fn allowance(self, game: &Game, overhead: Duration) -> Duration {
        let usable = self.remaining.saturating_sub(overhead);
        let share = usable / moves_to_plan_for(game).min(self.moves_to_go.map_or(u32::MAX, NonZeroU32::get));
        // The increment comes only after the move, so it can be spent only while the clock covers it well.
        share.saturating_add(self.increment).saturating_sub(overhead).max(share / 2).min(usable / 2)
    }
}

/// The last moves of classic take no time, so half of those that could remain are enough. PopOut has no last move.
fn moves_to_plan_for(game: &Game) -> u32 {
    let empty = game.empty_cells();
    match game.variant() {
        Variant::Classic => empty / 4 + 2,
        Variant::PopOut => empty / 4 + 12,
    }
}
