//! The games of a match record, as `docs/referee.md` describes it.

use serde_json::{Map, Value};

use crate::{
    game::{Game, Size, Variant},
    reader::{
        entry::{Carried, Entry},
        error::Fault,
    },
};

const FORMAT: &str = "fourfall-referee";
const VERSIONS: [u64; 2] = [1, 2];

/// The settings of a match.
pub struct Record {
    variant: Variant,
    size: Size,
    players: Vec<String>,
}

impl Record {
    pub fn starts_with(object: &Map<String, Value>) -> bool {
        object.get("format").is_some_and(|format| format == FORMAT)
    }

    pub fn has_game(object: &Map<String, Value>) -> bool {
        ["game", "red", "moves", "effort"].iter().all(|&name| object.contains_key(name))
    }

    pub fn new(first_line: &Map<String, Value>) -> Result<Self, Fault> {
        let version = first_line.get("version").and_then(Value::as_u64).ok_or(Fault::Record)?;
        if !VERSIONS.contains(&version) {
            return Err(Fault::RecordVersion(version));
        }
        let read = |settings: &Value| {
            let names = settings["players"]
                .as_array()?
                .iter()
                .map(|player| Some(player["name"].as_str()?.to_owned()));
            Some(Self {
                variant: settings["variant"].as_str()?.parse().ok()?,
                size: settings["size"].as_str()?.parse().ok()?,
                players: names.collect::<Option<_>>()?,
            })
        };
        first_line.get("settings").and_then(read).ok_or(Fault::Record)
    }

    /// The game of a later line, with its number and the names of red and black.
    pub fn entry(&self, line: u64, object: &Map<String, Value>) -> Result<Entry, Fault> {
        let text = |name| object.get(name).and_then(Value::as_str);
        let moves = text("moves").ok_or(Fault::Record)?;
        let input = match text("fen") {
            Some(fen) => format!("newgame {} ; position fen {fen} moves {moves}", self.variant),
            None => moves.to_owned(),
        };
        let red = usize::from(text("red") != Some("first"));
        // In a tournament, the line says who has the first seat and who the second.
        let player = |seat: usize| {
            object.get("players").map_or(Some(seat), |seats| seats[seat].as_u64()?.try_into().ok())
        };
        let name =
            |seat| player(seat).and_then(|index| self.players.get(index)).cloned().ok_or(Fault::Record);
        let number = object.get("game").and_then(Value::as_u64).ok_or(Fault::Record)?;
        let carried = [
            ("game", number.to_string(), true),
            ("red", name(red)?, false),
            ("black", name(1 - red)?, false),
        ];
        let carried =
            carried.map(|(name, text, is_json)| Carried { name: name.into(), text, is_json }).into();
        let game = Game::parse(&input, self.variant, self.size).map_err(Fault::from);
        Ok(Entry { carried, ..Entry::new(line, &input, game.map(Into::into)) })
    }
}
