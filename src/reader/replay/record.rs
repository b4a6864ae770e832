//! The rules, players and games of a match record, as `docs/referee.md` describes it.

use serde_json::Value;

use super::Replay;
use crate::game::{Connect, Game, Move, ParseRulesError, Position, Rules};

/// The first line of a record, by which its games are read.
#[derive(Clone, Debug)]
pub struct MatchRecord {
    rules: Rules,
    players: Vec<String>,
}

/// Why a line of a record cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    /// The first line is missing, or of another format.
    #[error("this is not a record of the referee, or its first line is lost")]
    Foreign,
    /// The file's version, and the newest that is known.
    #[error("the record has version {0}, and this release reads versions 1 to {1}; use a later release")]
    Version(u64, u64),
    /// Version 3 is written only for the sake of `connect`.
    #[error("the record has version 3, but its settings lack the length of a line")]
    NoLength,
    /// A replay of Kaggle's has no boards of Connect Four.
    #[error("the replay is not of Connect Four")]
    OtherGame,
    /// A replay has a size or a length of line that fourfall lacks.
    #[error(transparent)]
    Rules(#[from] ParseRulesError),
    /// What is wrong with the line.
    #[error("the line is damaged: {0}")]
    Damaged(String),
}

impl RecordError {
    /// A damaged line.
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

fn text<'a>(object: &'a Value, name: &str) -> Result<&'a str, RecordError> {
    object[name].as_str().ok_or_else(|| RecordError::damaged(format!("it has no {name}")))
}

impl MatchRecord {
    /// The `format` of the first line.
    pub const FORMAT: &str = "fourfall-referee";
    /// The newest `version`.
    pub const VERSION: u64 = 3;

    /// Reads the first line.
    pub fn new(line: &Value) -> Result<Self, RecordError> {
        match line["version"]
            .as_u64()
            .filter(|_| line["format"] == Self::FORMAT)
            .ok_or(RecordError::Foreign)?
        {
            3 if line["settings"].get("connect").is_none() => return Err(RecordError::NoLength),
            1..=Self::VERSION => {}
            version => return Err(RecordError::Version(version, Self::VERSION)),
        }
        let settings = &line["settings"];
        let variant = text(settings, "variant")?.parse().map_err(RecordError::damaged)?;
        let size = text(settings, "size")?.parse().map_err(RecordError::damaged)?;
        let connect = settings.get("connect").map_or(Ok(Connect::FOUR), |length| length.to_string().parse());
        let players = settings["players"].as_array().into_iter().flatten();
        let names = players.map(|player| text(player, "name")).collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            rules: Rules::new(variant, size).with_connect(connect.map_err(RecordError::damaged)?),
            players: Self::distinct_names(&names),
        })
    }

    /// What to call the players. Those who share a name get their place after it, as in `random #2`.
    pub fn distinct_names(names: &[&str]) -> Vec<String> {
        let is_shared = |name: &str| names.iter().filter(|&&other| other == name).nth(1).is_some();
        let name = |(place, &name): (u32, &&str)| {
            if is_shared(name) { format!("{name} #{place}") } else { name.into() }
        };
        (1..).zip(names).map(name).collect()
    }

    /// Replays the game of a later line.
    pub fn game(rules: Rules, line: &Value) -> Result<Game, RecordError> {
        let start = line["fen"].as_str().map(|fen| Position::from_fen(rules, fen).map(Game::starting_at));
        let mut game = start.unwrap_or_else(|| Ok(Game::new(rules))).map_err(RecordError::damaged)?;
        let moves = Move::parse_list(text(line, "moves")?, game.size()).map_err(RecordError::damaged)?;
        game.play_all(moves).map_err(|error| RecordError::damaged(error.cause()))?;
        Ok(game)
    }

    /// The game of a later line, and who played it.
    pub(crate) fn replay(&self, line: &Value) -> Result<Replay, RecordError> {
        let game = Self::game(self.rules, line)?;
        // In a tournament, the line says who has the first seat and who the second.
        let name = |seat: usize| {
            let player =
                line.get("players").map_or(Some(seat), |seats| seats[seat].as_u64()?.try_into().ok());
            player
                .and_then(|player| self.players.get(player))
                .ok_or_else(|| RecordError::damaged("it names no player"))
        };
        let red = usize::from(line["red"] != "first");
        let players = Some([name(red)?.clone(), name(1 - red)?.clone()]);
        let opening = line["opening"].as_u64().unwrap_or(0) as usize;
        Ok(Replay { game, opening, number: line["game"].as_u64(), players })
    }
}
