//! Positions that take several lines: grids, printed arrays and objects, and numbered moves.

use std::io::Read;

use super::lines::content;
use crate::{
    reader::{
        Entry, ReadFault, Reader,
        forms::{GridLine, is_row, move_number, opening_bracket, rows_of, without_label, without_result},
    },
    sys::text::{MAX_OBJECT_BYTES, Source, nesting},
};

/// The tallest board has fewer rows.
const TOO_MANY_ROWS: usize = 14;

/// The whole of an array or object that `first` leaves open. Unless it `is_declared`, it must start as programs print
/// one, so that a list of moves that is cut short does not swallow the lines after it.
pub fn bracketed(first: &str, is_declared: bool, rest: &mut Source<impl Read>) -> Result<String, ReadFault> {
    let is_board = |line: &str| opening_bracket(line).is_some_and(|array| array.starts_with("[["));
    let is_array = opening_bracket(first).is_some();
    let is_printed = first.ends_with(['{', '[']) || is_board(first) || is_array && first.len() > 32;
    let is_next = |line: &str| line.trim().is_empty() || if is_array { is_board(line) } else { line == "{" };
    let (mut text, mut depth) = (first.to_owned(), nesting(first));
    while (depth > 0 && (is_printed || is_declared))
        && let Some(line) = rest.peek(0).filter(|line| is_declared || !is_next(line))
    {
        depth += nesting(line);
        if text.len() <= MAX_OBJECT_BYTES {
            text = text + "\n" + line.trim();
        }
        rest.skip(1);
    }
    if text.len() > MAX_OBJECT_BYTES { Err(ReadFault::TooMuch("16 MiB in one object")) } else { Ok(text) }
}

impl Reader {
    /// `text`, with the lines after it that go on with its numbered moves, wherever they were wrapped.
    pub(super) fn numbered(&self, mut text: String, rest: &mut Source<impl Read>) -> String {
        let number = |text: &str| Some(text.split_whitespace().find_map(move_number)?.0);
        let length = |text: &str| self.position(text).map_or(0, |reading| reading.game.played().len());
        let start = without_label(&text);
        // `1. 4453` is the first of a list of games.
        let is_listed = || start.split_whitespace().count() == 2 && length(start) > 2;
        let is_numbered = move_number(start).is_some_and(|(number, _)| number == 1) && !is_listed();
        while (is_numbered && without_result(&text).len() == text.len() && text.len() < MAX_OBJECT_BYTES)
            && let Some(line) = rest.peek(0).map(content).filter(|line| !line.is_empty())
        {
            // The last line may have no number, but the rest of a pair of moves, or the result.
            let ends = |longer: String| length(&longer) > length(&text) || without_result(&longer) == text;
            let is_end = || text.len() < 10_000 && ends(format!("{text} {line}"));
            if !number(&line).map_or_else(is_end, |number| number > 1 && length(&line) == 0) {
                break;
            }
            text = text + " " + &line;
            rest.skip(1);
        }
        text
    }

    /// The grid that starts with `first`, if one does. Lines that could be moves make only a sound one.
    pub(super) fn grid_from(&self, number: u64, first: &str, rest: &mut Source<impl Read>) -> Option<Entry> {
        let written = self.gather(first, rest);
        let lines: Vec<_> = written.iter().map(|line| self.translated(line)).collect();
        let lines: Vec<_> = lines.iter().map(AsRef::as_ref).collect();
        let rows = Vec::from_iter(lines.iter().filter(|row| is_row(row)).flat_map(|row| GridLine::of(row)));
        let GridLine::Row(cells) = rows.first().filter(|_| lines.len() > 1)? else { return None };
        // Lists of moves that count from 0 have the signs of a grid too.
        let is_drawn = !rows.iter().all(GridLine::could_be_moves)
            || cells.contains(&"0") && cells.len() >= self.rules.size().columns() as usize && rows.len() > 1;
        let reading = self.grid(&lines);
        (reading.is_ok() || is_drawn && self.position(first).is_err()).then(|| {
            rest.skip(lines.len() - 1);
            Entry::new(number, &written.join("/"), reading)
        })
    }

    /// The lines of the grid, `first` included, which stay in the source.
    fn gather(&self, first: &str, rest: &mut Source<impl Read>) -> Vec<String> {
        let expected = (self.rules.size().rows() as usize, self.rules.size().columns() as usize);
        let (mut written, mut lines) = (Vec::new(), Vec::<String>::new());
        let (mut rows, mut width, mut expected_end, mut rulers, mut has_footer) = (0, 0, None, 0, false);
        let mut next = Some(first.to_owned());
        while let Some(text) = next.filter(|_| rows < TOO_MANY_ROWS && lines.len() < 4 * TOO_MANY_ROWS) {
            let line = self.translated(&text).into_owned();
            let mut is_above = || rest.peek(lines.len()).is_some_and(|next| is_row(&self.translated(next)));
            let has_digits = |line: &String| is_row(line) && line.contains(char::is_numeric);
            match GridLine::of(&line) {
                Some(GridLine::Row(_)) if has_footer => break,
                // Moves that follow a grid of other signs are no row of it.
                _ if rows >= 4 && has_digits(&line) && !lines.iter().any(has_digits) => break,
                Some(GridLine::Row(_) | GridLine::Rule) => {}
                // Column numbers that stand above this grid stand above the next one too, and so does the side.
                Some(GridLine::Ruler(_)) if rulers > 0 && is_above() => break,
                Some(GridLine::Status(_)) if self.turn.is_some() && is_above() => break,
                Some(GridLine::Ruler(count)) if rows + rulers == 0 || count == width && !has_footer => {
                    (rulers, has_footer) = (rulers + 1, rows > 0);
                }
                Some(GridLine::Status(_)) if rows >= 4 => return [written, vec![text]].concat(),
                _ => break,
            }
            written.push(text);
            lines.push(line);
            let found = rows_of(&lines);
            (rows, width) = (found.len(), found.last().map_or(0, Vec::len));
            expected_end = Some(lines.len()).filter(|_| (rows, width) == expected).or(expected_end);
            next = rest.peek(lines.len() - 1).map(content);
        }
        // Grids of the expected size may follow each other with nothing between them.
        let are_several = rows >= TOO_MANY_ROWS || rows > expected.0 && rows % expected.0 == 0;
        written.truncate(expected_end.filter(|_| are_several).unwrap_or(written.len()));
        written
    }
}
