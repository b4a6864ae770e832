//! Boards on one line with `/` between the rows: FENs, also loose ones, and grids.

use super::grid::{GridLine, each_character, read_side};
use crate::{
    game::{Game, Player, Position, Size},
    reader::{Fault, Reader, Reading},
    sys::text::Quoted,
};

impl Reader {
    pub(super) fn slashed(&self, text: &str) -> Result<Reading, Fault> {
        let exact = match Position::from_fen(self.rules, text) {
            Ok(start) => return Ok(Game::starting_at(start).into()),
            Err(error) => error,
        };
        let (rows, turn) = split_side(text);
        let reader = self.turn(turn.or(self.turn));
        let Some(expanded) = rows.split('/').map(expand_runs).collect::<Option<Vec<_>>>() else {
            // What follows a FEN's rows is no side.
            let is_fen = |rows: &str| {
                rows.matches('/').count() >= 3 && rows.split('/').all(|row| expand_runs(row).is_some())
            };
            let rows: Vec<_> = rows.split('/').map(str::trim).collect();
            return match rows.iter().any(|row| matches!(GridLine::of(row), Some(GridLine::Row(_)))) {
                true if !text.split_once(' ').is_some_and(|(rows, _)| is_fen(rows)) => reader.grid(&rows),
                false if rows.len() < 4 => Err(Fault::NoForm(Quoted::new(text))),
                _ => Err(exact.into()),
            };
        };
        let is_counted = rows.contains(|character: char| character.is_ascii_digit());
        if turn.is_some() && !rows.contains(['.', 'x', 'X', 'o', 'O']) && is_counted {
            return Err(exact.into());
        }
        reader.rows(&expanded.iter().map(|row| each_character(row).collect()).collect::<Vec<_>>())
    }
}

/// The rows, and the side after them, which move counters may follow.
fn split_side(text: &str) -> (&str, Option<Player>) {
    let Some((before, last)) = text.rsplit_once('/') else { return (text, None) };
    let words: Vec<_> = last.split_whitespace().collect();
    let width =
        text.split('/').find(|row| !row.trim().is_empty()).map_or(0, |row| row.split_whitespace().count());
    match words.get(width..) {
        Some([side, counters @ ..]) if counters.iter().all(|word| word.parse::<u64>().is_ok()) => {
            let Some(turn) = read_side(side) else { return (text, None) };
            let tail = counters
                .iter()
                .rev()
                .chain([side])
                .fold(last, |rest, word| rest.trim_end().strip_suffix(word).unwrap_or(rest));
            (&text[..before.len() + 1 + tail.trim_end().len()], Some(turn))
        }
        _ => (text, None),
    }
}

/// A FEN's row with a dot for each empty cell. A row of the digits 0, 1 and 2 has no counts that a board could hold.
fn expand_runs(row: &str) -> Option<String> {
    let mut expanded = String::new();
    for run in row.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit()) {
        match run {
            [b'1'..=b'9', ..] => {
                let count =
                    str::from_utf8(run).ok()?.parse().ok().filter(|&count| count <= Size::MAX_COLUMNS)?;
                expanded.extend(std::iter::repeat_n('.', count));
            }
            &[sign] if b".rbyxo".contains(&sign.to_ascii_lowercase()) => expanded.push(sign.into()),
            _ => return None,
        }
    }
    Some(expanded).filter(|row| !row.is_empty())
}
