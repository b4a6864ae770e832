//! From the cells of a board to a game: which way up it is, and whose turn.

use super::signs::discs;
use crate::{
    game::{Cell, Column, Game, Player, Player::*, Position, Size},
    reader::{ReadError, ReadFault, Reader, Reading},
};

/// How cells are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Row by row, from the top unless only the other way obeys gravity.
    Rows,
    /// Column by column, each from the bottom.
    Columns,
}

impl Order {
    /// Only Tromp's data set has `b` for blank, and it goes column by column.
    pub fn of(signs: &[&str]) -> Self {
        let has = |letters: &str| signs.iter().any(|sign| sign.len() == 1 && letters.contains(sign));
        if has("bB") && !has("rR.0_-") { Self::Columns } else { Self::Rows }
    }
}

impl Reader {
    /// Reads the discs of a board, listed row by row. The top row comes first, unless only the other way round obeys
    /// gravity.
    pub fn read_discs(&self, discs: &[Option<Player>], size: Size) -> Result<Reading, ReadError> {
        Ok(self.discs(discs, size, Order::Rows)?)
    }

    /// Rows of signs, which show the board's size.
    pub(super) fn rows(&self, rows: &[Vec<&str>]) -> Result<Reading, ReadFault> {
        let rows_of = |width: &usize| rows.iter().take(16).filter(|row| row.len() == *width).count();
        let width = rows.iter().rev().map(Vec::len).max_by_key(rows_of).ok_or(ReadFault::Nothing)?;
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            return Err(ReadFault::Ragged { row: index + 1, cells: rows[index].len(), width });
        } else if rows.len() < 4 {
            return Err(ReadFault::TooFewRows { rows: rows.len(), columns: width });
        }
        let (size, asked) = (Size::new(width as u32, rows.len() as u32)?, self.rules.size());
        // These may be the columns of the board that was asked for.
        if self.requires_size && size != asked && Size::new(size.rows(), size.columns()) == Ok(asked) {
            return Err(ReadFault::OtherSize(size, asked));
        }
        self.cells(&rows.concat(), size, Order::Rows)
    }

    pub(crate) fn cells(&self, signs: &[&str], size: Size, order: Order) -> Result<Reading, ReadFault> {
        self.discs(&discs(signs)?, size, order)
    }

    fn discs(&self, discs: &[Option<Player>], size: Size, order: Order) -> Result<Reading, ReadFault> {
        if discs.len() != size.cells() as usize {
            return Err(ReadFault::CellCount(discs.len(), size));
        }
        let (columns, rows) = (size.columns() as usize, size.rows() as usize);
        let disc_at = |is_flipped: bool, Cell { column, row }| {
            let row = if is_flipped { rows - 1 - row as usize } else { row as usize };
            match order {
                Order::Rows => discs[(rows - 1 - row) * columns + column.index()],
                Order::Columns => discs[column.index() * rows + row],
            }
        };
        let floating = |is_flipped| {
            let cells = |column: Column| (1..size.rows()).map(move |row| Cell { column, row });
            let has_disc = |cell| disc_at(is_flipped, cell).is_some();
            let floats = |&cell: &Cell| has_disc(cell) && !has_disc(Cell { row: cell.row - 1, ..cell });
            size.each_column().flat_map(cells).find(floats)
        };
        let is_flipped = match floating(self.is_bottom_first) {
            Some(cell) if floating(!self.is_bottom_first).is_some() => return Err(ReadFault::Floating(cell)),
            floating => self.is_bottom_first != floating.is_some(),
        };
        let rules = self.rules.with_size(size);
        let game = |turn| Position::from_discs(rules, turn, |cell| disc_at(is_flipped, cell));
        let count = |player| discs.iter().filter(|&&disc| disc == Some(player)).count();
        let (red, black) = (count(Red), count(Black));
        // Each move changes the number of discs by one, so the starter is to move whenever that is even.
        let turn_of = |starter: Player| if (red + black) % 2 == 0 { starter } else { starter.opponent() };
        if !rules.variant().has_pops() && red.abs_diff(black) > 1 {
            return Err(ReadFault::DiscCounts(red, black));
        }
        // Red started, unless in classic the counts or a line show that it cannot have.
        let usual = || game(turn_of(Red)).or_else(|error| game(turn_of(Black)).map_err(|_| error));
        Ok(Game::starting_at(self.turn.or(self.starter.map(turn_of)).map_or_else(usual, game)?).into())
    }
}
