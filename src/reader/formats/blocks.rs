//! Positions that take several lines: grids, printed arrays and objects, and numbered moves.

use std::io::Read;

use super::{lines::content, source::Source};
use crate::{
    reader::{
        Entry, Reader,
        forms::{GridLine, is_listed_game, is_ruler, move_number, opening_bracket, rows_of},
    },
    sys::text::MAX_OBJECT_BYTES,
};

/// The tallest board has fewer rows.
const TOO_MANY_ROWS: usize = 14;

/// The whole of an array or object that `first` leaves open. Unless it `is_declared`, it must start as programs print
/// one, so that a list of moves that is cut short does not swallow the lines after it.
pub fn bracketed(first: &str, is_declared: bool, source: &mut Source<impl Read>) -> Option<String> {
    let array = opening_bracket(first);
    let is_printed = first == "{"
        || array.is_some_and(|array| array == "[" || array.starts_with("[[") || array.len() > 32);
    let mut depth =
        Some(first).filter(|_| is_printed || is_declared).map(nesting).filter(|&depth| depth > 0)?;
    let starts_another = |line: &str| match array {
        _ if is_declared => false,
        Some(_) => line.trim().is_empty() || opening_bracket(line).is_some_and(|next| next.starts_with("[[")),
        None => line.trim().is_empty() || line == "{",
    };
    let mut text = first.to_owned();
    while depth > 0
        && text.len() < MAX_OBJECT_BYTES
        && let Some(line) = source.peek(0).filter(|line| !starts_another(line))
    {
        depth += nesting(line);
        text = text + "\n" + line.trim();
        source.skip(1);
    }
    Some(text)
}

/// How many more brackets a line opens than it closes, outside strings.
fn nesting(line: &str) -> isize {
    let unescaped = line.replace("\\\\", "").replace("\\\"", "");
    let outside = unescaped.split('"').step_by(2).flat_map(str::bytes);
    outside.map(|byte| isize::from(b"[{(".contains(&byte)) - isize::from(b"]})".contains(&byte))).sum()
}

/// The whole of a numbered game that goes on in the lines after `first`. Unless the caller `may_wait`, a line with
/// several numbers is a whole game.
pub fn numbered(first: &str, may_wait: bool, source: &mut Source<impl Read>) -> Option<String> {
    let last_number = |text: &str| Some(text.split_whitespace().rev().find_map(move_number)?.0);
    first.strip_prefix('1').filter(|rest| rest.starts_with(['.', ')']) && !is_listed_game(first))?;
    // `1.2267E+04` is no numbered move.
    let mut last = last_number(first).filter(|&last| may_wait || last == 1 && !first.contains('+'))?;
    let mut text = first.to_owned();
    while let Some(line) = source.peek(0).map(content)
        && line.split_whitespace().next().and_then(last_number) == last.checked_add(1)
        && text.len() < 1 << 20
    {
        last = last_number(&line).unwrap_or(last);
        text = text + " " + &line;
        source.skip(1);
    }
    (text != first).then_some(text)
}

impl Reader {
    /// The grid that starts with `first`, if one does. A line that `is_position` by itself starts only a sound one.
    pub(super) fn grid_from(
        &self,
        number: u64,
        first: &str,
        is_position: bool,
        source: &mut Source<impl Read>,
    ) -> Option<Entry> {
        let written = self.gather(first, source);
        let lines: Vec<_> = written.iter().map(|line| self.translated(line)).collect();
        let lines: Vec<_> = lines.iter().map(AsRef::as_ref).collect();
        let rows: Vec<_> = lines
            .iter()
            .filter_map(|line| GridLine::of(line))
            .filter(|line| line.cells().is_some())
            .collect();
        let cells = rows.first().filter(|_| lines.len() > 1)?.cells()?;
        // Lists of moves that count from 0 have the signs of a grid too.
        let is_drawn = !rows.iter().all(GridLine::could_be_moves)
            || cells.contains(&"0") && cells.len() >= self.rules.size().columns() as usize && rows.len() > 1;
        let reading = self.grid(&lines);
        (reading.is_ok() || is_drawn && !is_position).then(|| {
            source.skip(lines.len() - 1);
            Entry::new(number, &written.join("/"), reading)
        })
    }

    /// The lines of the grid, `first` included, which stay in the source.
    fn gather(&self, first: &str, source: &mut Source<impl Read>) -> Vec<String> {
        let expected = (self.rules.size().rows() as usize, self.rules.size().columns() as usize);
        let (mut written, mut lines) = (Vec::new(), Vec::<String>::new());
        let (mut rows, mut width, mut expected_end, mut rulers, mut has_footer) = (0, 0, None, 0, false);
        let mut next = Some(first.to_owned());
        while let Some(text) = next.filter(|_| rows < TOO_MANY_ROWS && lines.len() < 4 * TOO_MANY_ROWS) {
            let line = self.translated(&text).into_owned();
            let mut is_row_next = || {
                let next = source.peek(lines.len()).map(|next| self.translated(&content(next)).into_owned());
                next.is_some_and(|next| GridLine::of(&next).is_some_and(|next| next.cells().is_some()))
            };
            match GridLine::of(&line) {
                Some(GridLine::Row(_)) if has_footer => break,
                // Moves that follow a grid of other signs are no row of it.
                Some(row) if rows >= 4 && row.could_be_moves() && !shares_signs(&line, &lines) => break,
                Some(GridLine::Row(_) | GridLine::Rule) => {}
                // Column numbers that stand above this grid stand above the next one too.
                Some(GridLine::Ruler(_)) if rulers > 0 && is_row_next() => break,
                Some(GridLine::Ruler(count)) if rows + rulers == 0 || count == width && !has_footer => {
                    (rulers, has_footer) = (rulers + 1, rows > 0);
                }
                Some(GridLine::Status(_)) if rows >= 4 => {
                    written.push(text);
                    break;
                }
                _ => break,
            }
            written.push(text);
            lines.push(line);
            let found = rows_of(&lines);
            (rows, width) = (found.len(), found.last().map_or(0, Vec::len));
            if (rows, width) == expected {
                expected_end = Some(lines.len());
            }
            next = source.peek(lines.len() - 1).map(content);
        }
        // Grids of the expected size may follow each other with nothing between them.
        let are_several = rows >= TOO_MANY_ROWS || rows > expected.0 && rows % expected.0 == 0;
        written.truncate(expected_end.filter(|_| are_several).unwrap_or(written.len()));
        written
    }
}

/// Whether a line is such as `Game 2`, and a grid follows it.
pub fn is_caption(text: &str, source: &mut Source<impl Read>) -> bool {
    let name = text.trim_end_matches(|mark: char| mark.is_ascii_digit() || matches!(mark, ' ' | ':'));
    ["Game", "Position", "Board", "Puzzle", "Move", "Turn", "Step"].contains(&name)
        && source.peek(0).is_some_and(|line| GridLine::of(&content(line)).is_some() || line.starts_with("[["))
}

/// Whether a grid is drawn in digits as `line` is, or in letters as it is.
fn shares_signs(line: &str, grid: &[String]) -> bool {
    let is_digits = |line: &str| !line.contains(char::is_alphabetic) && line.contains(char::is_numeric);
    let mut rows = grid.iter().filter(|row| !is_ruler(row));
    line.contains('|')
        || rows.any(|row| if is_digits(line) { is_digits(row) } else { row.contains(['r', 'R', 'b', 'B']) })
}
