//! Reading moves as people write them.

use std::str::FromStr;

use crate::{
    game::{Cell, Column, Move, Size},
    sys::text::Quoted,
};

/// A move as it was written, which may yet be illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenMove {
    /// The move.
    pub mv: Move,
    /// The row of a move written as a cell, counted from 0. Gravity overrules it.
    pub row: Option<u32>,
}

/// Why some text is not a move, a list of moves or a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseMoveError(NotationFault);

impl ParseMoveError {
    /// Whether the text has the form of a move, but names a column that the board does not have.
    pub fn is_off_the_board(&self) -> bool {
        matches!(self.0, NotationFault::ColumnZero(..) | NotationFault::NoSuchColumn(..))
    }

    pub(crate) fn is_column_zero(&self) -> bool {
        matches!(self.0, NotationFault::ColumnZero(..))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum NotationFault {
    #[error("{0} is not a cell; write a column's letter and a row from the bottom, such as d1")]
    NotACell(Quoted),
    #[error("{0} is not one move; write a column such as 4 or d, a pop such as p4, or draw")]
    NotOneMove(Quoted),
    #[error("{0} is not a move; write a column such as 4 or d, a pop such as p4, or draw")]
    Unreadable(Quoted),
    #[error("{0} names column 0, but columns count from 1; use 1 to {last}", last = .1.columns())]
    ColumnZero(Quoted, Size),
    #[error("{0} names a column that a {1} board does not have; use {2} to {last}{hint}",
        last = .1.columns() + .2 - 1,
        hint = if runs_together(*.1, *.2) { "" } else { ", with spaces between moves" })]
    NoSuchColumn(Quoted, Size, u32),
}

impl WrittenMove {
    /// As [`Move::parse_list`], but keeps the row of a move that was written as a cell.
    pub fn parse_list(text: &str, size: Size) -> Result<Vec<Self>, ParseMoveError> {
        let mut moves = Vec::with_capacity(text.len().min(size.cells() as usize));
        for word in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()) {
            parse_word(word, size, Spelling::PROTOCOL, &mut moves).map_err(ParseMoveError)?;
        }
        Ok(moves)
    }

    /// Reads one word, in which letters may run together too (`d1pd1e`), and numbers count from `first`.
    pub(crate) fn parse_joined(
        word: &str,
        size: Size,
        first: u32,
        moves: &mut Vec<Self>,
    ) -> Result<(), ParseMoveError> {
        parse_word(word, size, Spelling { first, joins_letters: true }, moves).map_err(ParseMoveError)
    }

    /// One move on the widest board.
    fn parse_one(text: &str) -> Result<Self, ParseMoveError> {
        match Self::parse_list(text, Size::WIDEST)?[..] {
            [written] => Ok(written),
            _ => Err(ParseMoveError(NotationFault::NotOneMove(Quoted::new(text)))),
        }
    }
}

impl Move {
    /// Whether a text looks like moves, whatever the width of the board.
    pub(crate) fn has_form(text: &str) -> bool {
        Self::parse_list(text, Size::STANDARD).err().is_none_or(|error| error.is_off_the_board())
    }

    /// Reads a list such as `4 4 p4`, `d,d,pd` or, on a board of up to nine columns, `44p4`.
    pub fn parse_list(text: &str, size: Size) -> Result<Vec<Self>, ParseMoveError> {
        Ok(WrittenMove::parse_list(text, size)?.into_iter().map(|written| written.mv).collect())
    }
}

/// Reads one move, such as `4`, `d`, `p4` or `draw`.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        WrittenMove::parse_one(text).map(|written| written.mv)
    }
}

/// Reads a cell such as `d1`.
impl FromStr for Cell {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match WrittenMove::parse_one(text) {
            Ok(WrittenMove { mv: Move::Drop(column), row: Some(row) }) => Ok(Self { column, row }),
            _ => Err(ParseMoveError(NotationFault::NotACell(Quoted::new(text)))),
        }
    }
}

/// Whether every column is one digit, so that moves need nothing between them.
fn runs_together(size: Size, first: u32) -> bool {
    size.columns() + first <= 10
}

#[derive(Clone, Copy)]
struct Spelling {
    /// The number of the leftmost column.
    first: u32,
    joins_letters: bool,
}

impl Spelling {
    const PROTOCOL: Self = Self { first: 1, joins_letters: false };
}

fn parse_word(
    word: &str,
    size: Size,
    spelling: Spelling,
    moves: &mut Vec<WrittenMove>,
) -> Result<(), NotationFault> {
    if word.eq_ignore_ascii_case("draw") {
        moves.push(WrittenMove { mv: Move::Draw, row: None });
        return Ok(());
    }
    let unreadable = || NotationFault::Unreadable(Quoted::new(word));
    let (Spelling { first, joins_letters }, mut rest) = (spelling, word);
    // A word that is no moves at all is refused as such, though it may start with a letter that is off the board.
    let mut off_the_board = None;
    while !rest.is_empty() {
        let is_first = rest.len() == word.len();
        let pop = rest.strip_prefix(['p', 'P']);
        rest = pop.unwrap_or(rest);
        let (index, row) = match rest.as_bytes() {
            [digit @ b'0'..=b'9', ..] if runs_together(size, first) && !is_lettered(word) => {
                rest = &rest[1..];
                (u32::from(digit - b'0').checked_sub(first), None)
            }
            [b'0'..=b'9', ..] if is_first => {
                (parse_number(std::mem::take(&mut rest)).ok_or_else(unreadable)?.checked_sub(first), None)
            }
            [letter @ (b'a'..=b'l' | b'A'..=b'L'), after @ ..]
                if is_first || joins_letters && is_lettered(word) =>
            {
                let digits;
                (digits, rest) =
                    rest[1..].split_at(after.iter().take_while(|byte| byte.is_ascii_digit()).count());
                let row =
                    if digits.is_empty() { None } else { Some(parse_row(digits).ok_or_else(unreadable)?) };
                (Some(u32::from(letter.to_ascii_lowercase() - b'a')), row)
            }
            _ => return Err(unreadable()),
        };
        match index {
            None => {
                _ = off_the_board.get_or_insert_with(|| NotationFault::ColumnZero(Quoted::new(word), size))
            }
            Some(index) if index >= size.columns() => {
                off_the_board
                    .get_or_insert_with(|| NotationFault::NoSuchColumn(Quoted::new(word), size, first));
            }
            Some(index) => {
                let column = Column::from_index(index as u8);
                moves.push(WrittenMove {
                    mv: if pop.is_some() { Move::Pop(column) } else { Move::Drop(column) },
                    row,
                });
            }
        }
    }
    off_the_board.map_or(Ok(()), Err)
}

/// Whether a word names its columns by letters.
pub fn is_lettered(word: &str) -> bool {
    word.trim_start_matches(['p', 'P']).starts_with(|first: char| first.is_ascii_alphabetic())
}

/// A run of digits. One too long to count is as wrong as any other large number.
fn parse_number(digits: &str) -> Option<u32> {
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().unwrap_or(u32::MAX))
}

/// A row of some board. Longer numbers are refused, since `d44` is more likely three moves run together.
fn parse_row(digits: &str) -> Option<u32> {
    parse_number(digits).filter(|row| (1..=13).contains(row)).map(|row| row - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, size: &str) -> Result<String, NotationFault> {
        let moves = WrittenMove::parse_list(text, size.parse().unwrap()).map_err(|error| error.0)?;
        Ok(moves.iter().map(|written| written.mv.to_string()).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn every_spelling_gives_the_same_moves() {
        for text in ["4 4 p4", "44p4", "d,D, pd", "d4\td1\u{a0}PD1", "44 P4"] {
            assert_eq!(read(text, "7x6").unwrap(), "4 4 p4", "{text}");
        }
        assert_eq!(read("10 p10 j DRAW", "10x6").unwrap(), "10 p10 10 draw");
    }

    #[test]
    fn moves_and_cells_read_back_as_they_print() {
        for text in ["1", "12", "p10", "draw"] {
            assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
        }
        assert_eq!("L13".parse::<Cell>().unwrap().to_string(), "l13");
        for text in ["", "13", "4 4", "0"] {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
        for text in ["d", "4", "pd1", "d0", "m1"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }

    #[test]
    fn mistakes_are_told_apart() {
        assert!(matches!(read("40", "7x6"), Err(NotationFault::ColumnZero(..))));
        for (text, size) in [("8", "7x6"), ("h", "7x6"), ("44", "10x6"), ("99999999999", "10x6")] {
            assert!(matches!(read(text, size), Err(NotationFault::NoSuchColumn(..))), "{text}");
        }
        for text in ["p", "4p", "pp4", "d44", "d0", "dd", "4d", "-1", "é", "dé", "x"] {
            assert!(matches!(read(text, "7x6"), Err(NotationFault::Unreadable(_))), "{text}");
        }
    }
}
