//! The record's format: JSON Lines, with the settings first and then one finished game a line.
//!
//! Version 2 added tournaments and a test's `alpha`, `beta` and `model`, and version 3 `connect`.

use std::{fmt, ops::AddAssign};

use fourfall::{
    DrawReason, Game, Player, Size, Status,
    internal::{MatchRecord, RecordError},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::settings::{Pairing, Seat, Settings, Slot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Counts from 1.
    pub game: u32,
    /// Left out of the record of a match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<Pairing>,
    pub red: Seat,
    /// Where the moves start, if not on the match's empty board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    pub moves: String,
    /// How many of the moves the opening gave.
    pub opening: usize,
    pub result: Outcome,
    pub reason: Reason,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// By seat.
    pub effort: [SearchTotals; 2],
    /// One for each move after the opening. Records of earlier releases have none.
    #[serde(default)]
    pub searches: Vec<Search>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Red,
    Black,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Four,
    Full,
    Repetition,
    MaxMoves,
    Forfeit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    pub cause: Cause,
    pub detail: String,
    /// The last of the engine's standard error.
    pub stderr: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    IllegalMove,
    Crash,
    Hang,
    Time,
    Babble,
    ClosedOutput,
    InvalidUtf8,
}

/// What a player spent on its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchTotals {
    pub moves: u64,
    pub nodes: u64,
    pub time_us: u64,
}

/// How one move was found. The score and the depth are the last in an engine's `info` lines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// `cp 45` or `mate -3`, for the side that moved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u64>,
    pub time_us: u64,
}

impl Settings {
    pub fn to_line(&self) -> serde_json::Result<String> {
        let settings = serde_json::to_value(self)?;
        Ok(json!({"format": MatchRecord::FORMAT, "version": MatchRecord::VERSION, "settings": settings})
            .to_string())
    }

    pub fn from_line(line: &[u8]) -> Result<Self, RecordError> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let line: Value = serde_json::from_slice(line).map_err(|_| RecordError::Foreign)?;
        MatchRecord::new(&line)?;
        let settings = Self::deserialize(&line["settings"]).map_err(RecordError::damaged)?;
        settings.check().map_err(RecordError::damaged)?;
        Ok(settings)
    }

    /// Whether `bytes` may be the beginning of a first line that was never finished.
    pub fn could_start_with(bytes: &[u8]) -> bool {
        format!(r#"{{"format":"{}""#, MatchRecord::FORMAT)
            .bytes()
            .zip(bytes)
            .all(|(ours, &theirs)| ours == theirs)
    }
}

/// A game that has ended: its line of the record, its place in the order of play, and its board.
pub struct Finished {
    pub record: GameRecord,
    pub slot: Slot,
    pub game: Game,
}

impl Finished {
    /// Reads the line of game `number`, and replays it to see that it ends as it says.
    pub fn from_line(line: &[u8], number: u32, settings: &Settings) -> Result<Self, RecordError> {
        let line: Value = serde_json::from_slice(line).map_err(RecordError::damaged)?;
        let record = GameRecord::deserialize(&line).map_err(RecordError::damaged)?;
        let slot =
            settings.slot(number).ok_or_else(|| RecordError::damaged("the tournament has no more games"))?;
        if (record.game, record.red, record.players.unwrap_or(Pairing::MATCH))
            != (number, slot.red, slot.pairing)
        {
            return Err(RecordError::damaged(format!(
                "game {number}, with its players and colours, should come next"
            )));
        }
        let game = MatchRecord::game(settings.rules(), &line)?;
        let is_consistent = match (judge(&game, settings.max_moves), &record.forfeit) {
            (Some(ending), None) => ending == (record.result, record.reason),
            (None, Some(_)) => record.reason == Reason::Forfeit && record.result != Outcome::Draw,
            _ => false,
        };
        if is_consistent {
            Ok(Self { record, slot, game })
        } else {
            Err(RecordError::damaged("the moves do not lead to the result"))
        }
    }

    pub fn winner(&self) -> Option<Player> {
        match self.record.result {
            Outcome::Red => Some(Player::Red),
            Outcome::Black => Some(Player::Black),
            Outcome::Draw => None,
        }
    }
}

/// How the game has ended on the board, if it has.
pub fn judge(game: &Game, max_moves: u32) -> Option<(Outcome, Reason)> {
    match game.status() {
        Status::Won(winner) => Some((winner.into(), Reason::Four)),
        Status::Drawn(DrawReason::Repetition) => Some((Outcome::Draw, Reason::Repetition)),
        Status::Drawn(_) => Some((Outcome::Draw, Reason::Full)),
        Status::Turn(_) => {
            (game.moves().len() >= max_moves as usize).then_some((Outcome::Draw, Reason::MaxMoves))
        }
    }
}

/// The position that `game` started from, unless that is the usual start on a board of `size`.
pub fn start_fen(game: &Game, size: Size) -> Option<String> {
    (game.start() != Game::new(game.rules().with_size(size)).start()).then(|| game.start().to_string())
}

pub fn move_list(game: &Game) -> String {
    game.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

impl From<Player> for Outcome {
    fn from(winner: Player) -> Self {
        match winner {
            Player::Red => Self::Red,
            Player::Black => Self::Black,
        }
    }
}

impl AddAssign for SearchTotals {
    fn add_assign(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.time_us = self.time_us.saturating_add(other.time_us);
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::IllegalMove => "illegal move",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Time => "out of time",
            Self::Babble => "babble",
            Self::ClosedOutput => "closed output",
            Self::InvalidUtf8 => "invalid UTF-8",
        })
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.score.iter().try_for_each(|score| write!(f, "score {}, ", score.escape_debug()))?;
        self.depth.iter().try_for_each(|depth| write!(f, "depth {depth}, "))?;
        write!(f, "{:.1} ms", self.time_us as f64 / 1000.0)
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.cause, self.detail)
    }
}
