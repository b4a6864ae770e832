//! What a reader assumes where the text does not say.

use crate::game::{Player, Size, Variant};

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
    pub(super) variant: Variant,
    pub(super) size: Size,
    pub(super) columns_from: ColumnsFrom,
    pub(super) turn: Option<Player>,
    pub(super) expects_values: bool,
}

/// The number of the leftmost column, in moves that are written as digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColumnsFrom {
    /// As arrays count.
    Zero,
    /// As people and the protocol count.
    #[default]
    One,
}

impl Reader {
    /// A reader of games of `variant`. `size` is for moves and flat arrays; the other forms show their own.
    pub fn new(variant: Variant, size: Size) -> Self {
        Self { variant, size, ..Self::default() }
    }

    /// Sets how moves count their columns.
    pub fn columns_from(self, columns_from: ColumnsFrom) -> Self {
        Self { columns_from, ..self }
    }

    /// Sets the side to move on boards that name none. With `None`, the default, the numbers of discs decide.
    pub fn turn(self, turn: Option<Player>) -> Self {
        Self { turn, ..self }
    }

    /// Reads a number after a tab, or as the second of two words, as the value that is expected and not as a move.
    pub fn expecting_values(self) -> Self {
        Self { expects_values: true, ..self }
    }
}
