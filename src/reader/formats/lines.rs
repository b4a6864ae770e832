//! A line that stands alone: a position, and perhaps the values that are expected of it.

use super::values::{for_mover, name_values};
use crate::{
    game::Game,
    reader::{
        Entry, Expected, ReadFault, Reader,
        forms::{is_labelled, is_link, is_sign, read_side, without_label},
    },
    sys::text::{Quoted, is_error_value, tidy, unquoted},
};

/// A line without its comment. The `#` of a link, of JSON and of `#REF!` starts none.
pub fn content(line: &str) -> String {
    let before = line.split('#').next().filter(|_| !line.trim_start().starts_with('{'));
    let Some(before) = before.filter(|before| before.len() < line.len()) else { return tidy(line) };
    let is_kept = before.rsplit([' ', '\t']).next().is_some_and(is_link) || is_error_value(line.trim());
    tidy(if is_kept { line.split(" #").next().unwrap_or(line) } else { before })
}

/// Whether a line has words or a date, as a title does. A mistyped position, such as `ddez` or `moves: 48`, has none.
pub fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let is_plain = text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    let is_date = text.starts_with("20") && text.get(4..5) == Some("-");
    let is_marked = is_labelled(text) || is_link(text) || text.starts_with(['{', '[']);
    (is_date || !is_plain && text.split(|c: char| !c.is_alphanumeric()).any(is_word)) && !is_marked
}

/// Whether a line is a row of a board that was drawn in a spreadsheet, with nothing in its empty cells.
pub fn has_blank_cells(line: &str) -> bool {
    let cells = || line.split([',', ';', '\t']).map(str::trim);
    cells().all(is_sign) && cells().count() >= 4 && cells().filter(|cell| cell.is_empty()).count() >= 2
}

/// A line's first field, the separator after it, and the other fields, if those are all values.
fn split_values(text: &str) -> Option<(&str, char, Vec<Expected>)> {
    ['\t', ';', ',', ' '].into_iter().find_map(|mark| {
        let (mut head, mut values) = (text, Vec::new());
        while let Some((before, last)) = head.rsplit_once(mark)
            && let Some(value) = Expected::read(last)
        {
            values.push(value);
            head = before.trim_end();
            // A row of Tromp's data set ends in a word, and all before that is its board.
            if last.trim().ends_with(char::is_alphabetic) {
                return Some((head, mark, values)).filter(|(.., values)| values.len() == 1);
            }
        }
        values.reverse();
        let is_fen = head.contains('/') && head.rsplit(' ').next().and_then(read_side).is_some();
        let is_quoted = head.len() > 1 && head.starts_with('"') && head.ends_with('"');
        let is_one_field = mark == '\t' || !head.contains(mark) || is_fen || is_quoted || head.ends_with(']');
        (is_one_field && !values.is_empty()).then_some((head, mark, values))
    })
}

impl Reader {
    /// `separator` is what the file has put before a value so far.
    pub(super) fn line(&self, number: u64, text: &str, separator: &mut Option<char>) -> Entry {
        let text = text.trim_end_matches([',', ';', ' ']);
        let explain = |fault| likelier_fault(text, fault);
        let entry = |reading: Result<_, _>| Entry::new(number, unquoted(text), reading.map_err(explain));
        let (whole, label) = (|| self.position(text), text.len() - without_label(text).len());
        let Some((head, mark, values)) = split_values(&text[label..]) else { return entry(whole()) };
        let input = unquoted(&text[..label + head.len()]);
        let first = self.position(input);
        let moves = first.as_ref().map_or(0, |first| first.game.played().len());
        let are_values = match values[..] {
            _ if mark == '\t' && first.is_ok() && (self.expects_values || head.contains(' ')) => true,
            _ if moves > 1 && head.bytes().all(|byte| byte.is_ascii_alphanumeric()) => true,
            _ if moves != 1 => whole().is_err() && (first.is_ok() || head.len() > 2),
            // After one move, numbers are more moves unless they cannot be.
            [_] if *separator == Some(mark) => true,
            [Expected::Number(13..)] => self.expects_values,
            [_] if mark == ' ' && self.expects_values && label == 0 && whole().is_ok() => {
                return entry(Err(ReadFault::TwoWords(Quoted::new(text))));
            }
            _ => whole().is_err() && values.iter().any(|value| !matches!(value, Expected::Number(0..))),
        };
        if !are_values {
            return entry(whole());
        }
        Entry::with_values(number, input, first.map_err(explain), |game| {
            // In `17,4453` the second field is no value.
            if matches!(values[..], [Expected::Number(value)] if value > greatest_value(game)) {
                return Err(ReadFault::NoHeader(Quoted::new(text)));
            }
            let is_for_red = game.played().is_empty() && head.contains(mark) && !head.contains('/');
            let values = values.iter().map(|&value| if is_for_red { for_mover(value, game) } else { value });
            name_values(&Vec::from_iter(values), game).inspect(|_| *separator = Some(mark))
        })
    }
}

/// No score is greater. In PopOut, a greater number is more likely three moves than the length of a win.
fn greatest_value(game: &Game) -> i64 {
    if game.variant().has_pops() { 110 } else { (game.size().cells() / 2).into() }
}

/// A line that is not moves may well be a table's row, or words.
fn likelier_fault(text: &str, fault: ReadFault) -> ReadFault {
    let is_word = matches!(&fault, ReadFault::Move(error) if !error.is_off_the_board()) && !is_labelled(text);
    let has_cells = text.contains([',', ';', '\t']) && !text.starts_with('[');
    match fault {
        ReadFault::Mixed(text) if has_cells => ReadFault::NoHeader(text),
        _ if is_word && has_cells => ReadFault::NoHeader(Quoted::new(text)),
        _ if is_word && text.contains(' ') && is_prose(text) => ReadFault::NoForm(Quoted::new(text)),
        fault => fault,
    }
}
