//! What the names of a table's columns say about them.

use crate::{
    game::{Cell, Column, Move, Size},
    reader::forms::Order,
    sys::text::{is_among, words_of_name},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `moves`
    Position,
    /// `Moves played`, or `opening`, which may also be a name.
    VaguePosition,
    Value,
    /// Kaggle's `move score`, a list with a value for each move.
    MoveValues,
    /// `plies` is the value in PopOut, but elsewhere more likely the length of the game.
    Plies,
    /// `class` or `result`, which is the value only beside a column for each cell.
    Class,
    /// `3`, `value_3`, `score_p3` or `value_draw`. The index of its column is the number in the name.
    OfMove(Move),
    /// `id`, `note` and the like.
    Aside,
    Other,
}

const POSITIONS: &str = "moves fen board grid sequence seq link url history movelist";
const VAGUE: &str = "position positions pos opening openings";
const VALUES: &str = "score scores value values expected eval evaluation";
/// With one of these, a name speaks of something about the moves and not of the moves themselves.
const ASIDES: &str = "id index no nr n num number count total length name title note notes comment date best legal \
                      left size width height game";

impl Role {
    pub fn of(name: &str) -> Self {
        let words = words_of_name(name);
        let has = |known| words.iter().any(|word| is_among(word, known));
        let of_move = |word: &str| {
            let pop = word.strip_prefix('p');
            let column = Column::from_index(pop.unwrap_or(word).parse().ok().filter(|&number| number <= 12)?);
            Some(Self::OfMove(if pop.is_some() { Move::Pop(column) } else { Move::Drop(column) }))
        };
        match *Vec::from_iter(words.iter().map(String::as_str)) {
            [] | ["unnamed", _] => Self::Aside,
            [_] if has(POSITIONS) => Self::Position,
            ["move", "list" | "sequence" | "string" | "history"] | ["game", "moves"] => Self::Position,
            ["input" | "state" | "notation" | "observation"] => Self::VaguePosition,
            [word] | ["expected" | "exact" | "true" | "solver", word] if is_among(word, VALUES) => {
                Self::Value
            }
            [word, _] if is_among(word, VALUES) && name.contains(['(', '[']) => Self::Value,
            ["move", word] if is_among(word, VALUES) => Self::MoveValues,
            ["plies"] => Self::Plies,
            ["class" | "result" | "outcome" | "label" | "target"] => Self::Class,
            ["value" | "score", "draw"] => Self::OfMove(Move::Draw),
            [word] | ["value" | "score" | "col" | "column", word] if of_move(word).is_some() => {
                of_move(word).unwrap_or(Self::Other)
            }
            ["game", _] if has(POSITIONS) || has(VAGUE) => Self::VaguePosition,
            _ if has(ASIDES) || has(VALUES) => Self::Aside,
            _ if (has(POSITIONS) || has(VAGUE)) && words.len() <= 4 => Self::VaguePosition,
            _ => Self::Other,
        }
    }

    pub fn is_position(self) -> bool {
        matches!(self, Self::Position | Self::VaguePosition)
    }
}

/// A column for each cell of a board.
#[derive(Clone, Debug)]
pub struct CellColumns {
    pub columns: Vec<usize>,
    /// What their names show of the board.
    pub shape: Option<(Size, Order)>,
}

impl CellColumns {
    /// Columns named `a1` to `g6`, or `r0c0` to `r5c6`, or with one number, such as `pos_01` to `pos_42`.
    pub fn find(names: &[&str]) -> Option<Self> {
        let cell = |name: &str| name.parse().ok().map(|Cell { column, row }| (column.index() as u32, row));
        let numbered = |index: usize| {
            let stem = names[index].trim_end_matches(|character: char| character.is_ascii_digit());
            names[index][stem.len()..].parse::<u8>().ok().map(|number| (stem, u32::from(number)))
        };
        let follows = |&left: &usize, &right: &usize| {
            numbered(left).is_some_and(|(stem, number)| numbered(right) == Some((stem, number + 1)))
        };
        let indexes: Vec<_> = (0..names.len()).collect();
        let run = indexes.chunk_by(follows).find(|run| run.len() >= 16);
        Self::rectangle(names, cell, Order::Columns)
            .or_else(|| Self::rectangle(names, row_and_column, Order::Rows))
            .or_else(|| Some(Self { columns: run?.to_vec(), shape: None }))
    }

    /// The columns that have a pair of numbers, sorted by those, if the pairs fill a board.
    fn rectangle(names: &[&str], pair: fn(&str) -> Option<(u32, u32)>, order: Order) -> Option<Self> {
        let mut cells: Vec<_> = (0..names.len()).filter_map(|at| Some((pair(names[at])?, at))).collect();
        cells.sort();
        let ((first, _), (last, _)) = (cells.first()?, cells.last()?);
        let (lines, length) = (last.0 - first.0 + 1, last.1.checked_sub(first.1)? + 1);
        let (width, height) = if order == Order::Columns { (lines, length) } else { (length, lines) };
        let size = Size::new(width, height).ok().filter(|size| size.cells() as usize == cells.len())?;
        Some(Self {
            columns: cells.into_iter().map(|(_, index)| index).collect(),
            shape: Some((size, order)),
        })
    }
}

/// The two numbers of `r0c1`, `cell_0_1`, `col1_row0` or `x1y0`.
fn row_and_column(name: &str) -> Option<(u32, u32)> {
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u8>().ok());
    let [first, second] = *Vec::from_iter(numbers.map(u32::from)) else { return None };
    let is_row_last = name.split_once(char::is_numeric)?.1.contains(['r', 'R', 'y', 'Y']);
    Some(if is_row_last { (second, first) } else { (first, second) })
}
