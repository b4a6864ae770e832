//! Why a position cannot be read. Each message names the cause, and a form that would work. None names a flag or a
//! parameter: each front adds its own, by the error's kind.

use crate::{
    game::{
        Cell, IllegalMove, ParseRulesError, Player, Rules, Size, SizeError,
        notation::{FenError, ParseGameError, ParseMoveError},
    },
    reader::replay::RecordError,
    sys::text::{JsonError, LineTooLong, Quoted},
};

/// Why a position cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(Box<ReadFault>);

/// The setting that may cure an error of a [`Reader`](super::Reader).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The moves may count their columns from 0.
    ColumnsFrom,
    /// The board may have another size.
    Size,
    /// The board may use other signs for its cells.
    Symbols,
    /// It is not clear which column holds the position.
    PositionColumn,
    /// A column may be wrongly taken for the expected value.
    ExpectedColumn,
    /// The lines may be the rows of a grid.
    Grid,
    /// The line may be a part of JSON that has several.
    Json,
    /// Only a change of the text helps.
    Other,
}

impl ReadError {
    /// The setting that may cure the error.
    pub fn kind(&self) -> ReadErrorKind {
        use ReadFault::*;
        match *self.0 {
            ColumnZero(_) => ReadErrorKind::ColumnsFrom,
            CellCount(..) | OtherSize(..) | Markdown => ReadErrorKind::Size,
            Symbol(_) | MixedSigns(..) | DiscCounts(..) => ReadErrorKind::Symbols,
            TooFewRows { rows: 2.., .. } | RowAbove => ReadErrorKind::Grid,
            NoColumn | NoHeader(_) | TwoPositions(..) => ReadErrorKind::PositionColumn,
            NotAValue(..) => ReadErrorKind::ExpectedColumn,
            Json(JsonError::Damaged { is_cut_short: true, .. }) => ReadErrorKind::Json,
            _ => ReadErrorKind::Other,
        }
    }
}

impl From<ReadFault> for ReadError {
    fn from(fault: ReadFault) -> Self {
        Self(Box::new(fault))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadFault {
    #[error(transparent)]
    LongLine(#[from] LineTooLong),
    #[error(transparent)]
    Export(#[from] ParseGameError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Rules(#[from] ParseRulesError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("there is no position; write moves such as 4453, or - for the empty board")]
    Nothing,
    #[error("{0} stands for a missing position; write moves such as 4453, or - for the empty board")]
    Missing(Quoted),
    #[error("{0} is not a position; write 4453, moves: 4453 or a FEN, and # before a remark")]
    NoForm(Quoted),
    #[error("there are several positions, the second on line {0}; give one")]
    Several(u64),
    #[error("this is a workbook, an archive or other binary data; save it as CSV or plain text first")]
    Binary,
    #[error("the text has more than {0}; leave out what is not needed")]
    TooMuch(&'static str),

    #[error(transparent)]
    Move(#[from] ParseMoveError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("{0} is no list of moves; write them all alike, with one separator between all or with none")]
    Mixed(Quoted),
    #[error("{0} may be two moves or a move and a value; put a comma between them, or a tab before a value")]
    TwoWords(Quoted),
    #[error("the moves have a pop or a draw, which classic does not allow; set the variant to popout")]
    NotClassic,
    #[error("{0} (counted from 1)")]
    IllegalFromZero(IllegalMove),
    #[error("{0} names column 0, but columns count from 1; if these count from 0, add 1 to each")]
    ColumnZero(Quoted),
    #[error("{0} stands where move number {1} should; number the moves 1, 2, 3 and so on, or not at all")]
    Numbering(Quoted, usize),
    #[error("the moves of {0} do not fit their numbers; put one move after each number, or two after each")]
    Uneven(Quoted),
    #[error("{0} is a long number that a spreadsheet has rounded; store the moves as text, with spaces")]
    Rounded(Quoted),
    #[error("{0} names column 0, but in a link columns count from 1; add 1 to each")]
    ColumnZeroInLink(Quoted),
    #[error("the link has no position; it needs one as in ?pos=4453")]
    NoPositionInLink,
    #[error("the link's {0} cannot be used; write for example ?variant=popout&size=7x6&pos=4453&ply=2")]
    LinkPart(Quoted),

    #[error("{0} is not a cell of a board; use . x o, or 0 1 2, or 0 1 -1")]
    Symbol(Quoted),
    #[error("this looks like a row of a board whose empty cells are blank; fill them with . or 0")]
    BlankCells,
    #[error("the board has both {0} and {1} for one thing; use three signs, such as . x o or 0 1 2")]
    MixedSigns(Quoted, Quoted),
    #[error("row {row} from the top has {cells} cells but others have {width}; give all the same width")]
    Ragged { row: usize, cells: usize, width: usize },
    #[error("{rows} row(s) of {columns} cells make no board; give all of its rows, a line for each")]
    TooFewRows { rows: usize, columns: usize },
    #[error("the line above this board was read as moves, but fits the board; put a blank line between them")]
    RowAbove,
    #[error("the board's first lines may be the head of a Markdown table; give its rows alone")]
    Markdown,
    #[error("the {0} cells are not the {cells} of a {1} board; give a list for each row", cells = .1.cells())]
    CellCount(usize, Size),
    #[error("the board is {0}, but {1} was asked for; give it row by row")]
    OtherSize(Size, Size),
    #[error("the disc at {0} floats, either way up; write the board row by row, with no gap below a disc")]
    Floating(Cell),
    #[error("the first side has {0} discs and the second {1}; in classic the counts differ by one at most")]
    DiscCounts(usize, usize),
    #[error("the brackets of {0} are not those of one array; write [4, 4, 5, 3] or [[0, 0, ...], ...]")]
    Brackets(Quoted),
    #[error("the array holds more than one position; give one board or object a line, as jq -c '.[]' does")]
    Nested,

    #[error(transparent)]
    Json(#[from] JsonError),
    #[error("there is no column or field named {0}")]
    NoSuchColumn(Quoted),
    #[error("{0} is not a position and its value; if it is a row, put a header such as id,moves above it")]
    NoHeader(Quoted),
    #[error("no column or field is named as a position; name it moves, fen or board")]
    NoColumn,
    #[error("the columns {0} and {1} hold different positions; rename one of them")]
    TwoPositions(Quoted, Quoted),
    #[error("the position is {0}, but the row says {1}; make them agree")]
    OtherRules(Rules, Quoted),
    #[error("{0} is not a side; use red, black, or the sign of its discs")]
    NotASide(Quoted),
    #[error("the row says that {0} is to move, but the position does not; make them agree")]
    OtherSide(Player),
    #[error("the row has {0} cells but the header has {1}; put quotes round a cell that holds {2:?}")]
    ExtraCells(usize, usize, char),
    #[error("a quote is never closed; put one at each end of the cell, and double any inside it")]
    OpenQuote,
    #[error("{0} in the column {1} is not an expected value; write a whole number, win, draw or loss")]
    NotAValue(Quoted, Quoted),
    #[error("{0} values follow the position; give one, or one a move, or put a header above the line")]
    ValueCount(usize),
}
