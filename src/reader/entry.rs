//! What a reader finds.

use std::{fmt, sync::Arc};

use super::error::{ReadError, ReadFault};
use crate::{
    game::{Game, Move},
    sys::text::unquoted,
};

/// A position that could be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The game that leads to it or starts from it. It may be over.
    pub game: Game,
    /// A slip that leaves the position in no doubt, such as a cell whose row gravity overrules.
    pub warning: Option<String>,
}

impl From<Game> for Reading {
    fn from(game: Game) -> Self {
        Self { game, warning: None }
    }
}

/// One position of a file, readable or not, with what stands beside it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Where it starts, counted from 1.
    pub line: u64,
    /// The position as it was written, with single spaces, and `/` between the lines of a grid.
    pub input: String,
    /// The position, or why there is none.
    pub reading: Result<Reading, ReadError>,
    /// The values that the file states: of the position under `None`, and of moves.
    pub expected: Vec<(Option<Move>, Expected)>,
    /// The other cells of a table's row, or the other fields of an object.
    pub carried: Vec<Carried>,
    /// In a game of a match, how many of the first moves were given to the players.
    pub opening: Option<usize>,
}

impl Entry {
    pub(super) fn new(line: u64, input: &str, reading: Result<Reading, ReadFault>) -> Self {
        let input = Vec::from_iter(input.split_whitespace()).join(" ");
        let reading = reading.map_err(Into::into);
        Self { line, input, reading, expected: Vec::new(), carried: Vec::new(), opening: None }
    }

    /// An entry with the values that `values` states of its game.
    pub(super) fn with_values(
        line: u64,
        input: &str,
        reading: Result<Reading, ReadFault>,
        values: impl FnOnce(&Game) -> Result<Vec<(Option<Move>, Expected)>, ReadFault>,
    ) -> Self {
        match reading.and_then(|reading| Ok((values(&reading.game)?, reading))) {
            Ok((expected, reading)) => Self { expected, ..Self::new(line, input, Ok(reading)) },
            Err(fault) => Self::new(line, input, Err(fault)),
        }
    }
}

/// A value that a file states, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// A score in classic, or plies in PopOut.
    Number(i64),
    /// A win of any length.
    Win,
    /// A loss of any length.
    Loss,
    /// The move cannot be played, written `-`.
    Illegal,
    /// Nothing is claimed, written `?`.
    Unknown,
}

impl Expected {
    /// A number, `win`, `draw`, `loss`, `-`, `?`, or an estimate such as `63%`.
    pub(super) fn read(word: &str) -> Option<Self> {
        match unquoted(word.trim()).to_ascii_lowercase().as_str() {
            "win" => Some(Self::Win),
            "draw" => Some(Self::Number(0)),
            "loss" => Some(Self::Loss),
            "-" => Some(Self::Illegal),
            word if word == "?" || word.ends_with('%') && word.len() <= 4 => Some(Self::Unknown),
            // Spreadsheets write whole numbers as 18.0 or 1.8E+01.
            word => word.parse().ok().filter(|n: &f64| n.fract() == 0.0).map(|n| Self::Number(n as i64)),
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Win => f.write_str("a win"),
            Self::Loss => f.write_str("a loss"),
            Self::Illegal => f.write_str("-"),
            Self::Unknown => f.write_str("?"),
        }
    }
}

/// A cell that is neither the position nor a value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Carried {
    /// The name of its column. No two of an entry are the same.
    pub name: Arc<str>,
    /// What it holds.
    pub text: String,
    /// Whether `text` is JSON of some other type than a string, such as `17` or `[1,2]`.
    pub is_json: bool,
}

impl Carried {
    pub(super) fn text(name: impl Into<Arc<str>>, text: &str) -> Self {
        Self { name: name.into(), text: text.to_owned(), is_json: false }
    }
}
