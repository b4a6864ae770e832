//! Why a position cannot be read. Each message names the cause, and a form that would work. None names a flag or a
//! parameter: each front adds its own, by the error's kind.

use crate::{
    game::{
        Cell, IllegalMove, Size, SizeError,
        notation::{FenError, ParseGameError, ParseMoveError},
    },
    reader::replay::RecordError,
    sys::text::{LineTooLong, Quoted},
};

/// Why a position cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(Box<Fault>);

/// The setting that may cure an error or a warning of a [`Reader`](super::Reader).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The moves may count their columns from 0.
    ColumnsFrom,
    /// The board may have another size.
    Size,
    /// The side to move has to be named.
    Turn,
    /// The board may use other signs for its cells.
    Symbols,
    /// It is not clear which column holds the position.
    PositionColumn,
    /// A column may be wrongly taken for the expected value.
    ExpectedColumn,
    /// The lines may be the rows of a grid.
    Grid,
    /// The line may go on with the numbered moves above it.
    Numbered,
    /// The line may be a part of JSON that has several.
    Json,
    /// Only a change of the text helps.
    Other,
}

impl ReadError {
    /// The setting that may cure the error.
    pub fn kind(&self) -> ReadErrorKind {
        match *self.0 {
            Fault::NoHeader(ref cause) if cause.kind() != ReadErrorKind::Other => cause.kind(),
            Fault::ColumnZero(_) => ReadErrorKind::ColumnsFrom,
            Fault::CellCount(..) => ReadErrorKind::Size,
            Fault::NoSide(..) => ReadErrorKind::Turn,
            Fault::Symbol(_) | Fault::MixedSigns(..) | Fault::DiscCounts(..) => ReadErrorKind::Symbols,
            Fault::TooFewRows { rows: 2.., .. } => ReadErrorKind::Grid,
            Fault::NoColumn | Fault::NoHeader(_) => ReadErrorKind::PositionColumn,
            Fault::NotAValueIn(..) => ReadErrorKind::ExpectedColumn,
            Fault::Numbering(_, 1) => ReadErrorKind::Numbered,
            Fault::Json(_, ref cause) if cause.starts_with("EOF") => ReadErrorKind::Json,
            _ => ReadErrorKind::Other,
        }
    }
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self(Box::new(fault))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
    #[error(transparent)]
    Export(#[from] ParseGameError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("there is no position; write moves such as 4453, or - for the empty board")]
    Nothing,
    #[error("{0} stands for a missing position; write moves such as 4453, or - for the empty board")]
    Missing(Quoted),
    #[error(
        "{0} is not a position; write moves such as 4453 or a FEN such as 7/7/7/7/3b3/3r3 r, and # before a remark"
    )]
    NoForm(Quoted),
    #[error("there are several positions, the second on line {0}; give one")]
    Several(u64),
    #[error(
        "this is not text, but a workbook, an archive or other binary data; save it as CSV or plain text first"
    )]
    Binary,

    #[error(transparent)]
    Move(#[from] ParseMoveError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("the moves have a pop or a draw, which classic does not allow; set the variant to popout")]
    NotClassic,
    #[error("{0} (counted from 1)")]
    IllegalFromZero(IllegalMove),
    #[error("{0} names column 0, but columns count from 1; if these count from 0, add 1 to each")]
    ColumnZero(Quoted),
    #[error("{0} names a column that a {1} board does not have; counted from 0, use 0 to {last}", last = .1.columns() - 1)]
    PastLastColumn(Quoted, Size),
    #[error("{0} is not a move; write a column such as 0 or a, or a pop such as p0")]
    NotAMoveFromZero(Quoted),
    #[error("the list holds {0}, which is more than a move; give one position a line, as jq -c '.[]' does")]
    NotInList(Quoted),
    #[error("{0} stands where move number {1} should; number the moves 1, 2, 3 and so on, or not at all")]
    Numbering(Quoted, u64),
    #[error("{0} may be a numbered move or a number with a thousands separator; leave the point out")]
    Thousands(Quoted),
    #[error(
        "{0} is a long number that a spreadsheet has rounded, so moves are lost; store the moves as text"
    )]
    Rounded(Quoted),
    #[error("{0} is a spreadsheet's error value; repair that cell, so that it holds moves such as 4453")]
    ErrorCell(Quoted),
    #[error("{0} names column 0, but in a link columns count from 1; add 1 to each")]
    ColumnZeroInLink(Quoted),
    #[error("the link has no position; it needs one as in ?pos=4453")]
    NoPositionInLink,
    #[error(
        "the link's {0} cannot be used; write for example ?variant=popout&size=7x6&first=red&pos=4453&ply=2"
    )]
    LinkPart(Quoted),

    #[error("{0} is not a cell of a board; use . x o, or 0 1 2, or 0 1 -1")]
    Symbol(Quoted),
    #[error("this looks like a row of a board whose empty cells are blank; fill them with . or 0")]
    BlankCells,
    #[error("the board has both {0} and {1} for {2}; use three signs, such as . x o or 0 1 2")]
    MixedSigns(Quoted, Quoted, &'static str),
    #[error(
        "row {row} from the top has {cells} cells but others have {width}; give every row the same width"
    )]
    Ragged { row: usize, cells: usize, width: usize },
    #[error(
        "{rows} row(s) of {columns} cells make no board; give all of its rows, with / or a line break between them"
    )]
    TooFewRows { rows: usize, columns: usize },
    #[error("the {0} cells are not the {cells} of a {1} board; give a list for each row", cells = .1.cells())]
    CellCount(usize, Size),
    #[error(
        "the disc at {0} floats, and the board is no better upside down; write it row by row, with no gap below a disc"
    )]
    Floating(Cell),
    #[error("the first side has {0} discs and the second {1}; in classic the counts differ by one at most")]
    DiscCounts(usize, usize),
    #[error("{0} discs against {1} do not show whose turn it is")]
    NoSide(usize, usize),
    #[error("the brackets of {0} do not match; write an array as [4, 4, 5, 3] or [[0, 0, ...], ...]")]
    Brackets(Quoted),
    #[error(
        "the array holds more than the rows of one board; give one board or object a line, as jq -c '.[]' does"
    )]
    Nested,

    #[error(
        "the JSON is damaged at character {0} ({1}); write one object a line, as in {{\"moves\": \"4453\"}}"
    )]
    Json(usize, String),
    #[error("there are more than 1,000 columns or fields; leave out those that are not needed")]
    TooManyColumns,
    #[error("there is no column or field named {0}")]
    NoSuchColumn(Quoted),
    #[error("{0}; if the line is a table's row, put a header such as id,moves,score above it")]
    NoHeader(ReadError),
    #[error("no column or field is named as a position; name it moves, fen or board")]
    NoColumn,
    #[error("the game is played to {0} in a row; the length must be 3 to 6")]
    Connect(Quoted),
    #[error(
        "the row has {cells} cells but the header has {columns}; put quotes round a cell that holds {separator:?}"
    )]
    ExtraCells { cells: usize, columns: usize, separator: char },
    #[error("a quote is never closed; put one at each end of the cell, and double any inside it")]
    OpenQuote,
    #[error("{0} follows a tab and a number, so it should be an expected value; put # before a remark")]
    NotAValue(Quoted),
    #[error(
        "{0} in the column {1} is not an expected value; write a whole number, win, draw or loss, or rename the column"
    )]
    NotAValueIn(Quoted, Quoted),
    #[error(
        "{0} values follow the position after tabs; give one, or one a move, and put spaces between moves"
    )]
    ValueCount(usize),
    #[error(transparent)]
    Record(#[from] RecordError),
}
