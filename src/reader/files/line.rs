//! A line that stands alone: a position, and perhaps the values that are expected of it.

use crate::{
    game::{Game, Move, Player, Variant},
    reader::{
        entry::{Entry, Expected, Reading},
        error::Fault,
        forms::{is_labelled, is_link, is_sign, opening_bracket},
        settings::Reader,
    },
    text::{Quoted, is_error_value, tidy},
};

/// A line without its comment. The `#` of a link, of JSON and of `#REF!` starts none.
pub fn content(line: &str) -> String {
    let line = line.trim();
    let kept = match line.split_once('#') {
        None => line,
        Some(_) if line.starts_with('{') => line,
        Some((before, _)) => {
            let is_word_kept = before.rsplit([' ', '\t']).next().is_some_and(is_link) || is_error_value(line);
            if is_word_kept { line.split_once(" #").map_or(line, |(kept, _)| kept) } else { before }
        }
    };
    tidy(kept)
}

/// The two cells of a line such as `4453,-2`, and what separates them.
pub fn pair(text: &str) -> Option<(&str, char, Expected)> {
    let text = text.trim_end_matches([',', ';']);
    let (index, separator) =
        ['\t', ';', ',', ' '].into_iter().find_map(|mark| Some((text.rfind(mark)?, mark)))?;
    let (head, value) = (text[..index].trim(), Expected::read(text[index + 1..].trim_matches([' ', '"']))?);
    let is_one_cell =
        head.len() > 1 && head.starts_with('"') && head.ends_with('"') || !head.contains(separator);
    (is_one_cell && !head.is_empty() && value != Expected::Illegal).then_some((head, separator, value))
}

/// The separator of a line that can only be a position and its value, since no move is negative.
pub fn evident_separator(text: &str) -> Option<char> {
    pair(text).and_then(|(_, separator, value)| matches!(value, Expected::Number(..0)).then_some(separator))
}

/// Whether a line is a row of a board that was drawn in a spreadsheet, with nothing in its empty cells.
pub fn has_blank_cells(line: &str, columns: usize) -> bool {
    let Some(separator) = [',', ';', '\t'].into_iter().find(|&mark| line.contains(mark)) else {
        return false;
    };
    let cells = || line.split(separator).map(str::trim);
    let has_gap = cells().rev().skip_while(|cell| cell.is_empty()).any(str::is_empty);
    // Digits and `b` alone could be moves with a stray separator.
    let is_wide_enough =
        if cells().any(|cell| cell.contains(char::is_alphabetic) && !cell.eq_ignore_ascii_case("b")) {
            (4..=12).contains(&cells().count())
        } else {
            cells().count() == columns
        };
    has_gap && is_wide_enough && cells().all(is_sign)
}

/// Whether a line has several cells, of which one is a run of moves.
pub fn looks_like_row(text: &str) -> bool {
    let is_run = |cell: &str| cell.len() > 1 && cell.trim().bytes().all(|byte| byte.is_ascii_digit());
    text.contains([',', ';', '\t']) && text.split([',', ';', '\t']).any(is_run)
}

impl Reader {
    /// `separator` is what the file is known to put before a value.
    pub(super) fn line(&self, number: u64, text: &str, separator: Option<char>) -> Entry {
        if let Some(entry) = self.cells_and_result(number, text) {
            return entry;
        }
        let stated = |(head, _, value): (&str, char, Expected)| {
            let head = head.trim_matches('"');
            Entry { expected: vec![(None, value)], ..Entry::new(number, head, self.position(head)) }
        };
        let pair = pair(text);
        if let Some(pair) =
            pair.filter(|&(_, mark, _)| separator == Some(mark) || evident_separator(text).is_some())
        {
            return stated(pair);
        }
        if self.expects_values
            && let Some(entry) = self.with_values(number, text)
        {
            return entry;
        }
        let text = text.trim_end_matches(';');
        let whole = self.position(text);
        let is_run = |word: &str| {
            !word.contains(' ') && self.position(word).is_ok_and(|head| head.game.played().len() > 1)
        };
        let reading = match (whole, pair) {
            (_, Some(pair @ (head, '\t' | ';', _))) if is_run(head) || head.contains('/') => {
                return stated(pair);
            }
            (Err(_), Some(pair @ (head, ..)))
                if self.expects_values && (is_run(head) || head.contains('/')) =>
            {
                return stated(pair);
            }
            (Ok(reading), Some((head, ' ', Expected::Number(..100)))) if is_run(head) => {
                Ok(as_moves(reading, text))
            }
            (Ok(reading), _)
                if is_plain(text)
                    && text.contains(',')
                    && text.split(',').any(|word| is_run(word.trim())) =>
            {
                Ok(as_moves(reading, text))
            }
            (whole, _) => whole,
        };
        Entry::new(
            number,
            text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text),
            reading,
        )
    }

    /// A line with numbers after tabs, or with one as the second of two words.
    fn with_values(&self, number: u64, text: &str) -> Option<Entry> {
        if !text.contains(['\t', ' ']) {
            return None;
        }
        let fields: Vec<_> = text
            .split('\t')
            .map(|field| field.trim_matches([' ', '"']))
            .filter(|field| !field.is_empty())
            .collect();
        let (position, values) = match (1..fields.len())
            .find(|&index| Expected::read(fields[index]).is_some())
        {
            Some(first_value) => (fields[..first_value].join(" "), fields[first_value..].to_vec()),
            None => match fields.iter().flat_map(|field| field.split_whitespace()).collect::<Vec<_>>()[..] {
                [first, second]
                    if Expected::read(second).is_some_and(|value| value != Expected::Illegal)
                        && !first.ends_with([',', '.', ')', ':'])
                        && !is_labelled(text) =>
                {
                    (first.to_owned(), vec![second])
                }
                _ => return None,
            },
        };
        let read = |field: &&str| Expected::read(field).ok_or_else(|| Fault::NotAValue(Quoted::new(field)));
        let both = values.iter().map(read).collect::<Result<Vec<_>, _>>().and_then(|values| {
            let reading = self.position(&position)?;
            Ok((name_values(values, &reading.game)?, reading))
        });
        Some(match both {
            Ok((expected, reading)) => {
                Entry { expected, ..Entry::new(number, &position, Ok::<_, Fault>(reading)) }
            }
            Err(fault) => Entry::new(number, &position, Err(fault)),
        })
    }

    /// Every cell of a board and perhaps a result, as in the UCI data set, whose result is that of `x`.
    fn cells_and_result(&self, number: u64, text: &str) -> Option<Entry> {
        let text = text.trim_end_matches([',', ';']);
        let is_gap = |character| matches!(character, ',' | ';' | '\t' | ' ');
        let count = self.size.cells() as usize;
        if text.len() < 2 * 16 - 1 || opening_bracket(text).is_some() {
            return None;
        }
        let (cells, last) = text.rsplit_once(is_gap)?;
        let (last, signs) = (last.trim_matches('"'), cells.split(is_gap).filter(|sign| !sign.is_empty()));
        let found = signs
            .map(|sign| is_sign(sign.trim_matches('"')))
            .try_fold(0, |found, is_sign| is_sign.then_some(found + 1))?;
        let outcome = Expected::read_outcome(last);
        let Some(value) = outcome.or_else(|| Expected::read(last).filter(|_| found == count)) else {
            return (found + 1 == count && is_sign(last))
                .then(|| Entry::new(number, text, self.position(text)));
        };
        let cells = cells.trim_end_matches(is_gap);
        let reading = self.position(cells);
        let value = match (&reading, outcome) {
            // It is a long game of PopOut in two columns.
            (Ok(reading), _) if !reading.game.played().is_empty() => return None,
            (Ok(reading), Some(outcome)) => for_mover(outcome, &reading.game),
            _ => value,
        };
        Some(Entry { expected: vec![(None, value)], ..Entry::new(number, cells, reading) })
    }
}

/// An outcome for red as one for the side to move.
pub fn for_mover(outcome: Expected, game: &Game) -> Expected {
    match (outcome, game.position().turn()) {
        (Expected::Win, Player::Black) => Expected::Loss,
        (Expected::Loss, Player::Black) => Expected::Win,
        _ => outcome,
    }
}

fn is_plain(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric()) && !text.contains(['.', ':', '=', '/'])
}

fn as_moves(reading: Reading, text: &str) -> Reading {
    reading.warn(|game| {
        let moves: Vec<_> = game.moves().map(|mv| mv.to_string()).collect();
        format!(
            "{} is read as the moves {}; if it is a table's row, put a header such as moves,score or id,moves above it",
            Quoted::new(text),
            Quoted::new(&moves.join(" "))
        )
    })
}

/// One value is the position's. More are those of each drop and then, in PopOut, each pop.
pub fn name_values(values: Vec<Expected>, game: &Game) -> Result<Vec<(Option<Move>, Expected)>, Fault> {
    let columns = game.size().each_column();
    let pops = columns.clone().map(Move::Pop).filter(|_| game.variant() == Variant::PopOut);
    let moves: Vec<_> = columns.map(Move::Drop).chain(pops).map(Some).collect();
    match values[..] {
        [] => Ok(Vec::new()),
        [value] => Ok(vec![(None, value)]),
        _ if values.len() == moves.len() => Ok(moves.into_iter().zip(values).collect()),
        _ => Err(Fault::ValueCount(values.len())),
    }
}
