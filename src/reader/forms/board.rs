//! From the cells of a board to a game: which way up it is, and whose turn.

use super::signs::discs;
use crate::{
    game::{Cell, Column, Game, Player, Position, Size, Variant},
    reader::{Fault, ReadError, ReadErrorKind, Reader, Reading},
};

/// How cells are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Row by row, from the top unless only the other way obeys gravity.
    Rows,
    /// Column by column, each from the bottom.
    Columns,
}

impl Reader {
    /// Reads the discs of a board, listed row by row. The top row comes first, unless only the other way round obeys
    /// gravity.
    pub fn read_discs(&self, discs: &[Option<Player>], size: Size) -> Result<Reading, ReadError> {
        Ok(self.discs(discs, size, Order::Rows)?)
    }

    /// Rows of signs, which show the board's size.
    pub(super) fn rows(&self, rows: &[Vec<&str>]) -> Result<Reading, Fault> {
        let rows_of = |width: &usize| rows.iter().filter(|row| row.len() == *width).count();
        let width = rows.iter().rev().map(Vec::len).max_by_key(rows_of).ok_or(Fault::Nothing)?;
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            return Err(Fault::Ragged { row: index + 1, cells: rows[index].len(), width });
        }
        if rows.len() < 4 {
            return Err(Fault::TooFewRows { rows: rows.len(), columns: width });
        }
        self.cells(&rows.concat(), Size::new(width as u32, rows.len() as u32)?, Order::Rows)
    }

    pub(in crate::reader) fn cells(
        &self,
        signs: &[&str],
        size: Size,
        order: Order,
    ) -> Result<Reading, Fault> {
        self.discs(&discs(signs)?, size, order)
    }

    fn discs(&self, discs: &[Option<Player>], size: Size, order: Order) -> Result<Reading, Fault> {
        if discs.len() != size.cells() as usize {
            return Err(Fault::CellCount(discs.len(), size));
        }
        let (columns, rows) = (size.columns() as usize, size.rows() as usize);
        let upright = |cell: Cell| match order {
            Order::Rows => discs[(rows - 1 - cell.row as usize) * columns + cell.column.index()],
            Order::Columns => discs[cell.column.index() * rows + cell.row as usize],
        };
        let flipped = |cell: Cell| upright(Cell { row: size.rows() - 1 - cell.row, ..cell });
        match floating(size, upright) {
            None => self.with_turn(discs, size, upright),
            Some(_) if floating(size, flipped).is_none() => self.with_turn(discs, size, flipped),
            Some(cell) => Err(Fault::Floating(cell)),
        }
    }

    fn with_turn(
        &self,
        discs: &[Option<Player>],
        size: Size,
        disc_at: impl Fn(Cell) -> Option<Player>,
    ) -> Result<Reading, Fault> {
        let count = |player| discs.iter().filter(|&&disc| disc == Some(player)).count();
        let (red, black) = (count(Player::Red), count(Player::Black));
        let game =
            |turn| Position::from_discs(self.rules.with_size(size), turn, &disc_at).map(Game::starting_at);
        Ok(match (self.turn, self.rules.variant(), red as isize - black as isize) {
            (_, Variant::Classic, ..-1 | 2..) => return Err(Fault::DiscCounts(red, black)),
            (Some(turn), ..) => game(turn)?.into(),
            // If red has a line, red moved last, so black began.
            (_, _, 0) => game(Player::Red).or_else(|error| game(Player::Black).map_err(|_| error))?.into(),
            (_, _, 1) => game(Player::Black)?.into(),
            (_, Variant::Classic, -1) => game(Player::Red)?.into(),
            (_, _, -1) => Reading::from(game(Player::Red)?).warn(
                ReadErrorKind::Turn,
                "read with red to move, as black has one disc more; if red began and has popped, black is to move",
            ),
            _ => return Err(Fault::NoSide(red, black)),
        })
    }
}

/// A disc with a gap below it.
fn floating(size: Size, disc_at: impl Fn(Cell) -> Option<Player>) -> Option<Cell> {
    let cells = |column: Column| (1..size.rows()).map(move |row| Cell { column, row });
    size.each_column()
        .flat_map(cells)
        .find(|&cell| disc_at(cell).is_some() && disc_at(Cell { row: cell.row - 1, ..cell }).is_none())
}
