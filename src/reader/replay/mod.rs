//! Games as the programs that ran them recorded them: the referee, and Kaggle.

pub mod kaggle;
mod record;

pub use record::{MatchRecord, RecordError};

use crate::game::Game;

/// A game, and what its record says of it.
pub struct Replay {
    pub game: Game,
    /// How many of its first moves were given to the players.
    pub opening: usize,
    pub number: Option<u64>,
    /// Red's name and black's.
    pub players: Option<[String; 2]>,
}
