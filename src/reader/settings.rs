//! What a reader assumes where the text does not say.

use super::forms::Symbols;
use crate::game::{Player, Rules};

/// Reads positions as people write them: moves, FENs, links, grids, arrays, and tables of those.
///
/// ```
/// use fourfall::Reader;
///
/// let reader = Reader::default();
/// for text in ["4453", "1. d1 d2 2. e1 c1", "......./......./......./......./...o.../..oxx..", "id,moves\n17,ddec"] {
///     assert_eq!(reader.read(text)?.game.fen(), "7/7/7/7/3b3/2brr2 r");
/// }
/// let lines: Vec<_> = reader.entries("44\n\n48\n".as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!((lines[1].line, lines[1].reading.is_err()), (3, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(super) rules: Rules,
    pub(super) requires_size: bool,
    pub(super) columns_from: ColumnsFrom,
    pub(super) turn: Option<Player>,
    /// The side that began, for boards that do not name the side to move.
    pub(super) starter: Option<Player>,
    /// Which way to read rows where both obey gravity.
    pub(super) is_bottom_first: bool,
    pub(super) expects_values: bool,
    pub(super) declared: Declared,
}

/// What the user says about a file. Its text is `'static` so that a [`Reader`] stays `Copy`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Declared {
    pub format: InputFormat,
    pub symbols: Option<Symbols>,
    pub position_column: Option<&'static str>,
    /// `none` is no column.
    pub expected_column: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum InputFormat {
    /// The first record decides
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "numbered"))]
    Auto,
    /// One position a line, and exactly one line out for each line in, blank or bad ones too
    Lines,
    /// Drawn boards, even where a row could be moves
    Grids,
    /// CSV or TSV whose first line is the header
    #[cfg_attr(feature = "cli", value(aliases = ["csv", "tsv"]))]
    Table,
    /// JSON objects or arrays, over any number of lines
    #[cfg_attr(feature = "cli", value(alias = "jsonl"))]
    Json,
}

/// The number of the leftmost column, in moves that are written as digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColumnsFrom {
    /// As arrays count.
    Zero = 0,
    /// As people and the protocol count.
    #[default]
    One = 1,
}

impl Reader {
    /// A reader that assumes `rules` where the text does not give its own.
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Sets how moves count their columns.
    pub fn columns_from(self, columns_from: ColumnsFrom) -> Self {
        Self { columns_from, ..self }
    }

    /// Sets the side to move on boards that name none. With `None`, the default, the numbers of discs decide.
    pub fn turn(self, turn: Option<Player>) -> Self {
        Self { turn, ..self }
    }

    /// Says that the size of the rules was asked for, so that an array of another is refused.
    pub fn requiring_size(self) -> Self {
        Self { requires_size: true, ..self }
    }

    /// For a caller that checks values. A number after a tab is then always one, and `4 4` is refused, since it may be
    /// two moves, or a move and its value.
    pub fn expecting_values(self) -> Self {
        Self { expects_values: true, ..self }
    }

    pub(crate) fn declared(self, declared: Declared) -> Self {
        Self { declared, ..self }
    }
}
