//! Positions as text: the rows from the top, then the side to move.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use crate::{
    game::{Board, Cell, Cells, Column, Connect, Game, Player, Position, Rules, Shape, Size, SizeError},
    sys::text::Quoted,
};

/// Why a FEN is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct FenError(#[from] FenFault);

/// What is wrong with a FEN, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FenErrorKind {
    /// The text does not have the form of a FEN.
    Syntax,
    /// There is no board of that size.
    Size,
    /// The disc in this cell has an empty cell below it.
    Floating(Cell),
    /// In classic, alternate drops cannot give these numbers of discs with that side to move.
    DiscCounts,
    /// In classic, the side to move already has a line.
    AlreadyWon,
}

impl FenError {
    /// What is wrong, for programs. The message is for people.
    pub fn kind(&self) -> FenErrorKind {
        match self.0 {
            FenFault::Incomplete(_)
            | FenFault::Side(_)
            | FenFault::Trailing(_)
            | FenFault::Row(_)
            | FenFault::Ragged(..) => FenErrorKind::Syntax,
            FenFault::Size(_) => FenErrorKind::Size,
            FenFault::Floating(cell) => FenErrorKind::Floating(cell),
            FenFault::DiscCounts(..) => FenErrorKind::DiscCounts,
            FenFault::MoverHasLine(..) => FenErrorKind::AlreadyWon,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum FenFault {
    #[error("{0} is not a FEN; write the rows from the top, then the side to move: 7/7/7/7/3b3/3r3 r")]
    Incomplete(Quoted),
    #[error("{0} is not a side to move; use r or b")]
    Side(Quoted),
    #[error("{0} follows the side to move, where only move counters may")]
    Trailing(Quoted),
    #[error("{0} is not a row; use r, b and counts of empty cells, for at most 12 columns")]
    Row(Quoted),
    #[error("row {0} has {1} cells but the top row has {2}; give every row the same width")]
    Ragged(Quoted, usize, usize),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the disc at {0} floats; fill the cells below it, and write the top row first")]
    Floating(Cell),
    #[error("{0} cannot be to move with {1} discs against {2} in classic; it needs as many, or one fewer")]
    DiscCounts(Player, u32, u32),
    #[error("{0} is to move but already has {length} in a line, which cannot happen in classic", length = .1.word())]
    MoverHasLine(Player, Connect),
}

impl Game {
    /// The current position as a FEN.
    pub fn fen(&self) -> String {
        self.position().to_string()
    }
}

impl Position {
    /// The position with these discs. It is checked as a FEN is.
    pub fn from_discs(
        rules: Rules,
        turn: Player,
        disc_at: impl Fn(Cell) -> Option<Player>,
    ) -> Result<Self, FenError> {
        let (mut position, size) = (Self::with_first(rules, turn), rules.size());
        for cell in
            size.each_column().flat_map(|column| (0..size.rows()).map(move |row| Cell { column, row }))
        {
            place(&mut position, cell, disc_at(cell));
        }
        check(&position)?;
        Ok(position)
    }

    /// Reads a FEN such as `7/7/7/7/3b3/3r3 r`, whose size takes the place of the one in `rules`. It refuses floating
    /// discs, and in classic also wrong numbers of discs and a line for the side to move.
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Self, FenError> {
        let mut words = fen.split_whitespace();
        let (Some(rows), Some(side)) = (words.next(), words.next()) else {
            return Err(FenFault::Incomplete(Quoted::new(fen.trim())).into());
        };
        let turn = side.parse().ok().or_else(|| side.parse().ok().and_then(colour));
        let turn = turn.ok_or_else(|| FenFault::Side(Quoted::new(side)))?;
        if let Some(word) = words.find(|word| !word.bytes().all(|byte| byte.is_ascii_digit())) {
            return Err(FenFault::Trailing(Quoted::new(word)).into());
        }
        let position = place_discs(rules, rows, turn)?;
        check(&position)?;
        Ok(position)
    }
}

/// As [`Position::from_fen`], for classic Connect Four.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, Self::Err> {
        Self::from_fen(Rules::default(), fen)
    }
}

fn colour(letter: char) -> Option<Player> {
    match letter.to_ascii_lowercase() {
        'r' => Some(Player::Red),
        'b' | 'y' => Some(Player::Black),
        _ => None,
    }
}

/// The cells of a FEN's row, with a dot for each empty one. `None` if a count is 0, or no board is so wide.
pub fn expand_row(text: &str) -> Option<String> {
    let mut cells = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let count =
            if digits == 0 { 1 } else { rest[..digits].parse::<u8>().ok().filter(|&count| count > 0)? };
        cells.extend(std::iter::repeat_n(if digits == 0 { first } else { '.' }, count.into()));
        rest = &rest[digits.max(first.len_utf8())..];
        if cells.len() > Size::MAX_COLUMNS {
            return None;
        }
    }
    Some(cells)
}

fn parse_row(text: &str) -> Option<Vec<Option<Player>>> {
    expand_row(text)?
        .chars()
        .map(|sign| if sign == '.' { Some(None) } else { colour(sign).map(Some) })
        .collect()
}

fn place_discs(rules: Rules, rows: &str, turn: Player) -> Result<Position, FenFault> {
    let read = |text| parse_row(text).ok_or_else(|| FenFault::Row(Quoted::new(text)));
    let (top_row, _) = rows.split_once('/').ok_or_else(|| FenFault::Incomplete(Quoted::new(rows)))?;
    let width = read(top_row)?.len();
    let size = Size::new(width as u32, rows.split('/').count() as u32)?;
    let mut position = Position::with_first(rules.with_size(size), turn);
    for (row, text) in (0..).zip(rows.rsplit('/')) {
        let cells = read(text)?;
        if cells.len() != width {
            return Err(FenFault::Ragged(Quoted::new(text), cells.len(), width));
        }
        for (index, disc) in (0..).zip(cells) {
            place(&mut position, Cell { column: Column::from_index(index), row }, disc);
        }
    }
    Ok(position)
}

fn place(position: &mut Position, cell: Cell, disc: Option<Player>) {
    let Board { mover, opponent } = &mut position.board;
    let Some(owner) = disc else { return };
    let discs = if owner == position.turn { mover } else { opponent };
    *discs = *discs | position.shape.cell(cell);
}

fn check(Position { shape, board, turn, variant }: &Position) -> Result<(), FenFault> {
    let (floating, own, other) =
        (board.occupied() & board.empty(shape) << 1, board.mover.count(), board.opponent.count());
    if !floating.is_empty() {
        Err(FenFault::Floating(shape.locate(floating)))
    } else if !variant.has_pops() && own != other && own + 1 != other {
        Err(FenFault::DiscCounts(*turn, own, other))
    } else if !variant.has_pops() && !shape.geometry().any_line(board.mover).is_empty() {
        Err(FenFault::MoverHasLine(*turn, shape.connect()))
    } else {
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |player| if player == Player::Red { 'r' } else { 'b' };
        for row in (0..self.size().rows()).rev() {
            let discs: Vec<_> =
                self.size().each_column().map(|column| self.disc_at(Cell { column, row })).collect();
            for run in discs.chunk_by(|left, right| left.is_none() && right.is_none()) {
                match run[0] {
                    Some(player) => f.write_char(letter(player))?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_char(if row == 0 { ' ' } else { '/' })?;
        }
        f.write_char(letter(self.turn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_spellings_read_as_the_plain_one() {
        let position = Position::from_fen(Rules::default(), " 7/7/7/7/3Y3/3R3  R 0 2").unwrap();
        assert_eq!(position.to_string(), "7/7/7/7/3b3/3r3 r");
    }

    #[test]
    fn each_refusal_names_its_cause() {
        for (fen, cause) in [
            ("7/7/7/7/7/7", "not a FEN"),
            ("7/7/7/7/7/7 x", "not a side"),
            ("7/7/7/7/7/7 r x", "move counters"),
            ("7/7/7/7/7/3é3 r", "not a row"),
            ("7/7/7/7/7/999999 r", "not a row"),
            ("7/7/7/7/7/6 r", "same width"),
            ("7/7/7 r", "4 to 13 rows"),
            ("7/7/7/7/3r3/7 b", "d2 floats"),
            ("7/7/7/7/7/rr5 b", "0 discs against 2"),
            ("7/7/7/7/bbb4/rrrr2b r", "already has four"),
        ] {
            let message = Position::from_fen(Rules::default(), fen).unwrap_err().to_string();
            assert!(message.contains(cause), "{fen}: {message}");
        }
    }

    #[test]
    fn popout_allows_what_pops_can_reach() {
        let popout = "popout".parse().unwrap();
        assert_eq!(Position::from_fen(popout, "7/7/7/7/7/rr5 b").unwrap().to_string(), "7/7/7/7/7/rr5 b");
        let position = Position::from_fen(popout, "7/7/7/7/bbb4/rrrr2b r").unwrap();
        assert_eq!(position.winner(), Some(Player::Red));
    }
}
