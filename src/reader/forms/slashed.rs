//! Boards on one line with `/` between the rows: FENs, also loose ones, and grids.

use super::{grid::each_character, is_row, read_side};
use crate::{
    game::{Game, Position, notation::expand_row},
    reader::{ReadFault, Reader, Reading},
    sys::text::Quoted,
};

impl Reader {
    pub(super) fn slashed(&self, text: &str) -> Result<Reading, ReadFault> {
        let mut rows: Vec<_> = text.split('/').map(str::trim).collect();
        let width = rows.iter().map(|row| row.split_whitespace().count()).find(|&words| words > 0);
        let last = rows.pop().unwrap_or_default();
        let words: Vec<_> = last.split_whitespace().collect();
        // The last row may have the side after it, and then two move counters.
        let (own, side) = match words.split_at_checked(width.unwrap_or(0)) {
            Some((own, [side, counters @ ..])) if counters.iter().all(|word| word.parse::<u32>().is_ok()) => {
                (own.join(" "), read_side(side).filter(|_| counters.len() <= 2))
            }
            _ => (String::new(), None),
        };
        rows.push(if side.is_some() { &own } else { last });
        let reader = self.turn(side.or(self.turn));
        let is_drawn = |row: &String| !row.is_empty() && row.chars().all(|sign| ".rbyxoRBYXO".contains(sign));
        let expanded: Option<Vec<_>> = rows.iter().map(|row| expand_row(row).filter(is_drawn)).collect();
        // A strict FEN has its top row first, whatever gravity says.
        let is_strict =
            side.is_some() && text.contains(char::is_numeric) && !text.contains(['.', 'x', 'X', 'o', 'O']);
        match (expanded, Position::from_fen(self.rules, text)) {
            (Some(_), exact) if is_strict => Ok(Game::starting_at(exact?).into()),
            (Some(rows), _) => {
                reader.rows(&Vec::from_iter(rows.iter().map(|row| each_character(row).collect())))
            }
            (_, Ok(_)) => Err(ReadFault::ValueCount(words.len() - 2)),
            _ if rows.iter().filter(|row| is_row(row)).count() >= 2 => reader.grid(&rows),
            _ if rows.len() < 4 => Err(ReadFault::NoForm(Quoted::new(text))),
            (_, Err(error)) => Err(error.into()),
        }
    }
}
