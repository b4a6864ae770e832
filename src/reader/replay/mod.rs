//! Games as the programs that ran them recorded them: the referee, and Kaggle.

mod kaggle;
mod record;

pub use record::{MatchRecord, RecordError};

use serde_json::Value;

use super::{Carried, Entry};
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

impl Replay {
    /// The game of a line of a match record, whose first line was `record`, or of a replay. `None` for any other object.
    pub fn of(object: &Value, record: Option<&MatchRecord>) -> Option<Result<Self, RecordError>> {
        match object["version"].as_u64() {
            Some(version @ 2..) if object["format"] == "fourfall-games" => {
                Some(Err(RecordError::Version(version, 1)))
            }
            _ if ["game", "red", "moves", "effort"].iter().all(|name| object.get(name).is_some()) => {
                Some(record.ok_or(RecordError::Foreign).and_then(|record| record.replay(object)))
            }
            _ => kaggle::replay(object),
        }
    }

    /// Its number and its players' names are carried along. `object` is what it was read from.
    pub fn entry(self, line: u64, object: &Value) -> Entry {
        let Self { game, opening, number, players } = self;
        let number =
            number.map(|number| Carried { is_json: true, ..Carried::text("game", &number.to_string()) });
        let names = ["red", "black"].into_iter().zip(players.iter().flatten());
        let carried = number.into_iter().chain(names.map(|(side, name)| Carried::text(side, name))).collect();
        let moves = object["moves"].as_str().filter(|_| object["fen"].is_null());
        let (input, opening) = (game.to_string(), Some(opening.min(game.played().len())));
        Entry { carried, opening, ..Entry::new(line, moves.unwrap_or(&input), Ok(game.into())) }
    }
}
