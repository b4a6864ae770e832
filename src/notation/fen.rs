//! Positions as text: the rows from the top, then the side to move.

use std::fmt::{self, Write};

use crate::{
    game::{Board, Cell, Cells, Column, Game, Player, Position, Shape, Size, SizeError, Variant, any_four},
    text::Quoted,
};

/// Why a FEN is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct FenError(#[from] Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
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
    #[error("{0} is to move but already has four in a line, which cannot happen in classic")]
    MoverHasFour(Player),
}

impl Game {
    /// A game that starts from a FEN such as `7/7/7/7/3b3/3r3 r`.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, FenError> {
        Position::from_fen(variant, fen).map(|start| Self::starting_at(variant, start))
    }

    /// A game that starts from these discs, which are checked as those of a FEN are.
    pub(crate) fn from_discs(
        variant: Variant,
        size: Size,
        turn: Player,
        disc_at: impl Fn(Cell) -> Option<Player>,
    ) -> Result<Self, FenError> {
        let mut position = Position::empty(size, turn);
        for cell in
            size.each_column().flat_map(|column| (0..size.rows()).map(move |row| Cell { column, row }))
        {
            place(&mut position, cell, disc_at(cell));
        }
        check(&position, variant)?;
        Ok(Self::starting_at(variant, position))
    }

    /// The current position as a FEN.
    pub fn fen(&self) -> String {
        self.position().to_string()
    }
}

impl Position {
    /// Reads a FEN, and refuses a position that `variant` cannot reach for a plain reason.
    fn from_fen(variant: Variant, fen: &str) -> Result<Self, FenError> {
        let mut words = fen.split_whitespace();
        let (Some(rows), Some(side)) = (words.next(), words.next()) else {
            return Err(Fault::Incomplete(Quoted::new(fen.trim())).into());
        };
        let turn = side.parse().ok().or_else(|| side.parse().ok().and_then(colour));
        let turn = turn.ok_or_else(|| Fault::Side(Quoted::new(side)))?;
        if let Some(word) = words.find(|word| !word.bytes().all(|byte| byte.is_ascii_digit())) {
            return Err(Fault::Trailing(Quoted::new(word)).into());
        }
        let position = place_discs(rows, turn)?;
        check(&position, variant)?;
        Ok(position)
    }
}

fn colour(letter: char) -> Option<Player> {
    match letter.to_ascii_lowercase() {
        'r' => Some(Player::Red),
        'b' | 'y' => Some(Player::Black),
        _ => None,
    }
}

fn letter(player: Player) -> char {
    match player {
        Player::Red => 'r',
        Player::Black => 'b',
    }
}

fn parse_row(text: &str) -> Option<Vec<Option<Player>>> {
    let mut cells = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if digits.is_empty() {
            cells.push(Some(colour(first)?));
            rest = &rest[first.len_utf8()..];
        } else {
            let empty = digits.parse::<u8>().ok().filter(|&count| count > 0)?;
            cells.resize(cells.len() + usize::from(empty), None);
            rest = after;
        }
        if cells.len() > Size::MAX_COLUMNS {
            return None;
        }
    }
    Some(cells)
}

fn place_discs(rows: &str, turn: Player) -> Result<Position, Fault> {
    let read = |text| parse_row(text).ok_or_else(|| Fault::Row(Quoted::new(text)));
    let (top_row, _) = rows.split_once('/').ok_or_else(|| Fault::Incomplete(Quoted::new(rows)))?;
    let width = read(top_row)?.len();
    let mut position = Position::empty(Size::new(width as u32, rows.split('/').count() as u32)?, turn);
    for (row, text) in (0..).zip(rows.rsplit('/')) {
        let cells = read(text)?;
        if cells.len() != width {
            return Err(Fault::Ragged(Quoted::new(text), cells.len(), width));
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

fn check(position: &Position, variant: Variant) -> Result<(), Fault> {
    check_gravity(position)?;
    if variant == Variant::Classic { check_classic(position) } else { Ok(()) }
}

fn check_gravity(Position { shape, board, .. }: &Position) -> Result<(), Fault> {
    let floating = board.occupied() & board.empty(shape) << 1;
    if floating.is_empty() { Ok(()) } else { Err(Fault::Floating(shape.locate(floating))) }
}

fn check_classic(Position { shape, board, turn }: &Position) -> Result<(), Fault> {
    let (own, other) = (board.mover.count(), board.opponent.count());
    if own != other && own + 1 != other {
        Err(Fault::DiscCounts(*turn, own, other))
    } else if !any_four(board.mover, shape.stride()).is_empty() {
        Err(Fault::MoverHasFour(*turn))
    } else {
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        let position = Position::from_fen(Variant::Classic, " 7/7/7/7/3Y3/3R3  R 0 2").unwrap();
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
            let message = Position::from_fen(Variant::Classic, fen).unwrap_err().to_string();
            assert!(message.contains(cause), "{fen}: {message}");
        }
    }

    #[test]
    fn popout_allows_what_pops_can_reach() {
        assert!(Position::from_fen(Variant::PopOut, "7/7/7/7/7/rr5 b").is_ok());
        let position = Position::from_fen(Variant::PopOut, "7/7/7/7/bbb4/rrrr2b r").unwrap();
        assert_eq!(position.winner(), Some(Player::Red));
    }
}
