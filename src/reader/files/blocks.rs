//! Positions that take several lines: grids, printed arrays and objects, and games with a line for each move number.

use std::io::Read;

use super::{
    line::content,
    source::{Patience, Source},
};
use crate::{
    game::Variant,
    reader::{
        entry::Entry,
        forms::{GridLine, is_dashes, is_listed_game, is_sign, move_number, opening_bracket, rows_of},
        settings::{ColumnsFrom, Reader},
    },
};

/// No array or object of one position has more lines than this.
const MOST_LINES: usize = 2000;
/// The tallest board has fewer rows.
const TOO_MANY_ROWS: usize = 14;

/// The whole of an array or object that `first` leaves open, with a line break between its lines.
pub fn bracketed(first: &str, source: &mut Source<impl Read>) -> Option<String> {
    let array = opening_bracket(first);
    // A list of moves that is cut short must not swallow the lines after it.
    let is_printed = first == "{"
        || array.is_some_and(|array| array == "[" || array.starts_with("[[") || array.len() > 32);
    let mut depth = if is_printed { nesting(first) } else { 0 };
    if depth <= 0 {
        return None;
    }
    let mut text = first.to_owned();
    for _ in 0..MOST_LINES {
        let Some(line) = source.peek(0, Patience::Wait) else { break };
        let starts_another = line == "{" && array.is_none()
            || opening_bracket(line).is_some_and(|next| next.starts_with("[["));
        if line.trim().is_empty() || starts_another || text.len() > 1 << 20 {
            break;
        }
        depth += nesting(line);
        text = text + "\n" + line.trim();
        source.skip(1);
        if depth <= 0 {
            break;
        }
    }
    Some(text)
}

/// How many more brackets a line opens than it closes, outside strings.
fn nesting(line: &str) -> isize {
    let unescaped = line.replace("\\\\", "").replace("\\\"", "");
    let outside = unescaped.split('"').step_by(2).flat_map(str::bytes);
    outside.map(|byte| isize::from(b"[{(".contains(&byte)) - isize::from(b"]})".contains(&byte))).sum()
}

/// The whole of a numbered game that goes on in the lines after `first`.
pub fn numbered(first: &str, source: &mut Source<impl Read>) -> Option<String> {
    let numbers = |text: &str| {
        text.split_whitespace().filter_map(move_number).map(|(number, _)| number).collect::<Vec<_>>()
    };
    if !first.starts_with(['1']) || !first[1..].starts_with(['.', ')']) || is_listed_game(first) {
        return None;
    }
    let (mut text, mut last) = (first.to_owned(), *numbers(first).last()?);
    while let Some(line) = source.peek(0, Patience::AtHand).map(content) {
        let starts_with_next = line
            .split_whitespace()
            .next()
            .and_then(move_number)
            .is_some_and(|(number, _)| Some(number) == last.checked_add(1));
        if !starts_with_next || text.len() > 1 << 20 {
            break;
        }
        last = *numbers(&line).last()?;
        text = text + " " + &line;
        source.skip(1);
    }
    Some(text)
}

impl Reader {
    /// The grid that starts with `first`, if one does.
    pub(super) fn grid_from(
        &self,
        number: u64,
        first: &str,
        source: &mut Source<impl Read>,
    ) -> Option<Entry> {
        let kind = GridLine::of(first)?;
        let columns = self.size.columns() as usize;
        // A line that may be moves is answered at once, unless a grid is already there behind it.
        let is_doubtful = match &kind {
            GridLine::Status(_) => return None,
            GridLine::Ruler(_) => {
                first.starts_with(|mark: char| mark.is_ascii_alphanumeric()) && first.is_ascii()
            }
            GridLine::Row(cells) if kind.could_be_moves() && !first.contains('|') => {
                let is_no_list = self.columns_from == ColumnsFrom::One
                    && cells.contains(&"0")
                    && first.contains([' ', '\t'])
                    && cells.len() == columns
                    && cells.iter().all(|cell| is_sign(cell));
                !(is_no_list || cells.len() >= columns && cells.iter().all(|&cell| cell == "0"))
            }
            _ => false,
        };
        // Most such lines are moves, and a board of digits that is not of the expected width has an empty cell.
        let is_other_width = matches!(&kind, GridLine::Row(cells) if cells.len() != columns);
        let has_zero = |index| source.peek(index, Patience::AtHand).is_some_and(|line| line.contains('0'));
        if is_doubtful
            && is_other_width
            && !first.contains(['0', 'b', 'B'])
            && !(0..TOO_MANY_ROWS).any(has_zero)
        {
            return None;
        }
        let lines = self.gather(first, is_doubtful, source);
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        let rows = || {
            lines.iter().filter_map(|line| GridLine::of(line)).filter(|line| matches!(line, GridLine::Row(_)))
        };
        if rows().count() < 2 && (is_doubtful || lines.len() == 1) {
            return None;
        }
        let reading = self.grid(&lines);
        let is_moves = |line: &&str| self.position(line).is_ok();
        if is_doubtful
            && lines.iter().all(is_moves)
            && !(self.columns_from == ColumnsFrom::Zero && reading.is_ok())
            || is_doubtful && reading.is_err() && rows().all(|row| row.could_be_moves())
        {
            return None;
        }
        source.skip(lines.len() - 1);
        Some(Entry::new(number, &lines.join("/"), reading))
    }

    /// The lines of the grid, `first` included, which stay in the source.
    fn gather(&self, first: &str, is_doubtful: bool, source: &mut Source<impl Read>) -> Vec<String> {
        let expected = (self.size.rows() as usize, self.size.columns() as usize);
        let mut lines: Vec<String> = Vec::new();
        let (mut rows, mut width, mut expected_end, mut has_footer) = (0, 0, None, false);
        let mut next = Some(first.to_owned());
        while let Some(line) = next.filter(|_| rows < TOO_MANY_ROWS && lines.len() < 4 * TOO_MANY_ROWS) {
            match GridLine::of(&line) {
                Some(GridLine::Row(_)) if has_footer => break,
                // Moves that follow a grid of other signs are no row of it.
                Some(GridLine::Row(_))
                    if rows >= 4 && could_be_moves(&line) && !shares_signs(&line, &lines) =>
                {
                    break;
                }
                Some(GridLine::Row(cells)) => (rows, width) = (rows + 1, cells.len()),
                Some(GridLine::Rule) => {}
                Some(GridLine::Ruler(_)) if rows == 0 && !lines.iter().any(|line| is_ruler(line)) => {}
                // Column numbers that stand above this grid stand above the next one too.
                Some(GridLine::Ruler(_))
                    if lines.iter().any(|line| is_ruler(line)) && is_row_at(lines.len(), source) =>
                {
                    break;
                }
                Some(GridLine::Ruler(count)) if count == width && !has_footer => has_footer = true,
                Some(GridLine::Status(_)) if rows >= 4 => {
                    lines.push(line);
                    break;
                }
                _ => break,
            }
            lines.push(line);
            if lines.iter().any(|line| is_dashes(line)) || width == expected.1 + 1 {
                let found = rows_of(&lines);
                (rows, width) = (found.len(), found.last().map_or(0, Vec::len));
            }
            if (rows, width) == expected {
                expected_end = Some(lines.len());
            }
            // A classic board of the expected size needs nothing more, so its writer gets an answer.
            let is_whole = has_footer || (rows, width) == expected && self.variant == Variant::Classic;
            let patience = if is_doubtful || is_whole { Patience::AtHand } else { Patience::Wait };
            next = source.peek(lines.len() - 1, patience).map(content);
        }
        // Grids of the expected size may follow each other with nothing between them.
        if let Some(end) =
            expected_end.filter(|_| rows >= TOO_MANY_ROWS || rows > expected.0 && rows % expected.0 == 0)
        {
            lines.truncate(end);
        }
        lines
    }
}

/// Whether a line is such as `Game 2`, and a grid follows it.
pub fn is_caption(text: &str, source: &mut Source<impl Read>) -> bool {
    let name = text.trim_end_matches(|mark: char| mark.is_ascii_digit() || matches!(mark, ' ' | ':'));
    let is_named = ["Game", "Position", "Board", "Puzzle", "Move", "Turn", "Step"].contains(&name);
    let mut is_drawn = |index| {
        source
            .peek(index, Patience::AtHand)
            .is_some_and(|line| GridLine::of(&content(line)).is_some() || line.starts_with("[["))
    };
    is_named && is_drawn(0)
}

/// Whether a grid is drawn in digits as `line` is, or in letters as it is.
fn shares_signs(line: &str, grid: &[String]) -> bool {
    let is_digits = |line: &str| !line.contains(char::is_alphabetic) && line.contains(char::is_numeric);
    let rows = grid.iter().filter(|line| !is_ruler(line));
    if is_digits(line) {
        rows.clone().any(|row| is_digits(row))
    } else {
        rows.clone().any(|row| row.contains(['r', 'R', 'b', 'B']))
    }
}

fn is_row_at(index: usize, source: &mut Source<impl Read>) -> bool {
    source
        .peek(index, Patience::AtHand)
        .is_some_and(|line| matches!(GridLine::of(&content(line)), Some(GridLine::Row(_))))
}

fn could_be_moves(line: &str) -> bool {
    !line.contains('|') && GridLine::of(line).is_some_and(|line| line.could_be_moves())
}

fn is_ruler(line: &str) -> bool {
    matches!(GridLine::of(line), Some(GridLine::Ruler(_)))
}
