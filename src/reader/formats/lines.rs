//! A line that stands alone: a position, and perhaps the values that are expected of it.

use super::header::is_among;
use crate::{
    game::{Game, Move, Player, Rules, Variant},
    reader::{
        Entry, Expected, Fault, ReadErrorKind, Reader, Reading, ValuesAfter,
        forms::{is_labelled, is_link, is_sign, opening_bracket},
    },
    sys::text::{Quoted, is_error_value, tidy},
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
fn pair(text: &str) -> Option<(&str, char, &str)> {
    let text = text.trim_end_matches([',', ';']);
    let separator = ['\t', ';', ',', ' '].into_iter().find(|&mark| text.contains(mark))?;
    let (head, value) = text.rsplit_once(separator)?;
    let (head, value) = (head.trim(), value.trim_matches([' ', '"']));
    let is_one_cell =
        head.len() > 1 && head.starts_with('"') && head.ends_with('"') || !head.contains(separator);
    let is_value = value != "-" && Expected::read(value).is_some();
    (is_one_cell && !head.is_empty() && is_value).then(|| (head.trim_matches('"'), separator, value))
}

/// The separator of a line that can only be a position and its value, since no move is negative.
pub fn evident_separator(text: &str) -> Option<char> {
    pair(text).and_then(|(_, separator, value)| value.starts_with('-').then_some(separator))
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

impl Reader {
    /// `separator` is what the file is known to put before a value.
    pub(super) fn line(&self, number: u64, text: &str, separator: Option<char>) -> Entry {
        if let Some(entry) = self.cells_and_result(number, text) {
            return entry;
        }
        if let Some((position, values)) = self.split_values(text, separator) {
            let read = |word: &&str| Expected::read(word).ok_or_else(|| Fault::NotAValue(Quoted::new(word)));
            let values = |game: &Game| name_values(values.iter().map(read).collect::<Result<_, _>>()?, game);
            return Entry::with_values(number, &position, self.position(&position), values);
        }
        let text = text.trim_end_matches(';');
        let reading = match self.position(text) {
            Ok(reading) if self.looks_like_row(text) => Ok(as_moves(reading, text)),
            Err(fault) if has_run(text, &[',', ';', '\t']) => Err(Fault::NoHeader(fault.into())),
            reading => reading,
        };
        let input = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
        Entry::new(number, input, reading)
    }

    /// The position of a line and the values after it, if there are any.
    fn split_values<'a>(&self, text: &'a str, known: Option<char>) -> Option<(String, Vec<&'a str>)> {
        let pair_if = |is_sure: &dyn Fn(&str, char, &str) -> bool| {
            let (head, _, value) = pair(text).filter(|&(head, mark, value)| is_sure(head, mark, value))?;
            Some((head.to_owned(), vec![value]))
        };
        let expects_values = self.values_after != ValuesAfter::Nothing;
        let is_no_move = |mark| matches!(mark, '\t' | ';') || expects_values && self.position(text).is_err();
        pair_if(&|_, mark, value| known == Some(mark) && !is_labelled(text) || value.starts_with('-'))
            .or_else(|| expects_values.then(|| self.after_tabs(text).or_else(|| self.after_spaces(text)))?)
            .or_else(|| {
                pair_if(&|head, mark, _| (self.is_run(head) || head.contains('/')) && is_no_move(mark))
            })
    }

    /// Whether moves such as `17,4453` or `4453 2` are as likely the cells of a table.
    fn looks_like_row(&self, text: &str) -> bool {
        let has_cells = has_run(text, &[',']) && !text.contains(['.', ':', '=', '/', '[', '(', '"']);
        has_cells && text.split(',').any(|word| self.is_run(word.trim()))
            || pair(text)
                .is_some_and(|(head, mark, value)| mark == ' ' && value.len() < 3 && self.is_run(head))
    }

    /// Whether only the other lines of its file can tell that a line such as `4453,2` ends in a value.
    pub(super) fn may_end_in_value(&self, text: &str) -> bool {
        let is_likely =
            |head| self.is_run(head) || head == "-" || self.values_after == ValuesAfter::SeveralMoves;
        let is_open = |mark| mark == ',' || mark == ' ' && self.values_after != ValuesAfter::AnyMoves;
        pair(text).is_some_and(|(head, mark, _)| is_open(mark) && is_likely(head))
            && self.split_values(text, None).is_none()
    }

    /// Whether a word is several moves.
    fn is_run(&self, word: &str) -> bool {
        !word.contains(' ') && self.position(word).is_ok_and(|head| head.game.played().len() > 1)
    }

    /// The position and the values of `4453\t-2`.
    fn after_tabs<'a>(&self, text: &'a str) -> Option<(String, Vec<&'a str>)> {
        text.find('\t')?;
        let fields = text.split('\t').map(|field| field.trim_matches([' ', '"']));
        let mut fields: Vec<_> = fields.filter(|field| !field.is_empty()).collect();
        let values =
            fields.split_off((1..fields.len()).find(|&index| Expected::read(fields[index]).is_some())?);
        let position = fields.join(" ");
        (self.values_after == ValuesAfter::AnyMoves || position.len() > 2).then_some((position, values))
    }

    /// The position and the values of a line as `fourfall solve` prints it: `4453 -2`, or with one for each move.
    fn after_spaces<'a>(&self, text: &'a str) -> Option<(String, Vec<&'a str>)> {
        text.find(' ').filter(|_| !is_labelled(text))?;
        let mut words: Vec<_> = text.split_whitespace().map(|word| word.trim_matches('"')).collect();
        let is_fen = words.first()?.contains('/') && words.get(1).is_some_and(|side| is_among(side, "r b"));
        let values = words.split_off(1 + usize::from(is_fen));
        let numbers = values.iter().map(|word| Expected::read(word)).collect::<Option<Vec<_>>>()?;
        let is_evident = || numbers.iter().any(|value| !matches!(value, Expected::Number(0..)));
        let is_position = || words[0] == "-" || self.is_run(words[0]);
        let are_values = match numbers[..] {
            _ if words[0].ends_with([',', '.', ')', ':']) => false,
            [] | [Expected::Illegal] => false,
            // Other numbers after a FEN are move counters.
            [_] if is_fen => is_evident(),
            [_] => self.values_after == ValuesAfter::AnyMoves || is_position(),
            _ if numbers.len() < 4 || !(is_fen || is_position() || is_evident()) => false,
            _ => self.position(&words.join(" ")).is_ok_and(|head| name_values(numbers, &head.game).is_ok()),
        };
        are_values.then(|| (words.join(" "), values))
    }

    /// Every cell of a board and perhaps a result, as in Tromp's data set, whose result is that of `x`.
    fn cells_and_result(&self, number: u64, text: &str) -> Option<Entry> {
        let text = text.trim_end_matches([',', ';']);
        let is_gap = |character| matches!(character, ',' | ';' | '\t' | ' ');
        let count = self.rules.size().cells() as usize;
        if text.len() < 2 * 16 - 1 || opening_bracket(text).is_some() {
            return None;
        }
        let (cells, last) = text.rsplit_once(is_gap)?;
        let (last, signs) = (last.trim_matches('"'), cells.split(is_gap).filter(|sign| !sign.is_empty()));
        let found = signs
            .map(|sign| is_sign(&self.translated(sign.trim_matches('"'))))
            .try_fold(0, |found, is_sign| is_sign.then_some(found + 1))?;
        let outcome = Expected::read_outcome(last);
        let Some(value) = outcome.or_else(|| Expected::read(last).filter(|_| found == count)) else {
            return (found + 1 == count && is_sign(&self.translated(last)))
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

/// Whether a line has several cells, of which one is a run of digits or letters.
fn has_run(text: &str, separators: &[char]) -> bool {
    let is_run = |cell: &str| cell.len() > 1 && cell.bytes().all(|byte| byte.is_ascii_alphanumeric());
    text.contains(separators) && text.split(separators).map(str::trim).any(is_run)
}

fn as_moves(reading: Reading, text: &str) -> Reading {
    let moves: Vec<_> = reading.game.moves().map(|mv| mv.to_string()).collect();
    let [text, moves] = [text, &moves.join(" ")].map(Quoted::new);
    let advice = "if it is a table's row, put a header such as moves,score or id,moves above it";
    reading.warn(ReadErrorKind::Other, format!("{text} is read as the moves {moves}; {advice}"))
}

/// The moves that a list of values has a place for, legal or not.
pub fn listed_moves(rules: Rules) -> impl Iterator<Item = Move> {
    let pops = rules.size().each_column().map(Move::Pop).filter(move |_| rules.variant() == Variant::PopOut);
    rules.size().each_column().map(Move::Drop).chain(pops)
}

/// One value is the position's. More are those of each drop and then, in PopOut, each pop.
pub fn name_values(values: Vec<Expected>, game: &Game) -> Result<Vec<(Option<Move>, Expected)>, Fault> {
    let moves = || listed_moves(game.rules()).map(Some);
    match values[..] {
        [] => Ok(Vec::new()),
        [value] => Ok(vec![(None, value)]),
        _ if values.len() == moves().count() && values.iter().any(|&value| value != Expected::Illegal) => {
            Ok(moves().zip(values).collect())
        }
        _ => Err(Fault::ValueCount(values.len())),
    }
}
