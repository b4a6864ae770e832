//! Lists of moves: run together, numbered, counted from 0, or mangled by a spreadsheet.

use std::borrow::Cow;

use crate::{
    game::{Cell, Column, Game, Move, MoveError, Size, notation::WrittenMove},
    reader::{ColumnsFrom, Fault, ReadErrorKind::Other, Reader, Reading},
    sys::text::Quoted,
};

/// A spreadsheet keeps this many digits of a number, and writes zeros for the rest.
const KEPT_DIGITS: usize = 15;
/// A floating-point number is printed with up to this many digits, of which the last are made up.
const PRINTED_DIGITS: usize = 17;
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"];

impl Reader {
    /// At least one move, from the empty board.
    pub(super) fn moves(&self, text: &str) -> Result<Reading, Fault> {
        let reading = self.moves_after(Game::new(self.rules).into(), text)?;
        if reading.game.played().is_empty() { Err(Fault::Nothing) } else { Ok(reading) }
    }

    pub(super) fn moves_after(&self, mut start: Reading, text: &str) -> Result<Reading, Fault> {
        let text = whole_number(without_result(text))?;
        let size = start.game.size();
        let mut moves = Vec::with_capacity(text.len().min(size.cells() as usize));
        for word in without_numbers(&text)? {
            self.word(word, size, &mut moves)?;
        }
        start.game.play_all(moves.iter().map(|written| written.mv)).map_err(|illegal| {
            match self.columns_from {
                _ if illegal.cause() == MoveError::NotInClassic => Fault::NotClassic,
                ColumnsFrom::Zero if has_rounded_end(&text) => Fault::Rounded(Quoted::new(&text)),
                ColumnsFrom::Zero => Fault::IllegalFromZero(illegal),
                ColumnsFrom::One => Fault::Illegal(illegal),
            }
        })?;
        let other_row = moves.iter().zip(start.game.played()).find_map(|(written, played)| {
            let (reached, row) = played.cell.zip(written.row)?;
            (row != reached.row).then_some((Cell { row, ..reached }, reached))
        });
        Ok(match other_row {
            Some((typed, reached)) => {
                start.warn(Other, format!("{typed} is read as {reached}, which is where that move goes"))
            }
            None if has_rounded_end(&text) && text.ends_with("000") => start.warn(
                Other,
                "the last zeros are read as moves, though a spreadsheet may have rounded the number",
            ),
            None => start,
        })
    }

    fn word(&self, word: &str, size: Size, moves: &mut Vec<WrittenMove>) -> Result<(), Fault> {
        let is_lettered =
            word.trim_start_matches(['p', 'P']).starts_with(|first: char| first.is_ascii_alphabetic());
        if is_lettered && !word.eq_ignore_ascii_case("draw") {
            for one in split_letters(word) {
                // A word that is not moves is quoted whole.
                let is_moves = || split_letters(word).all(|one| one.parse::<Move>().is_ok());
                let whole = |error| if is_moves() { Err(error) } else { WrittenMove::parse_list(word, size) };
                moves.extend(WrittenMove::parse_list(one, size).or_else(whole)?);
            }
        } else if self.columns_from == ColumnsFrom::Zero && !is_lettered {
            moves.extend(from_zero(word, size)?);
        } else {
            moves.extend(WrittenMove::parse_list(word, size).map_err(|error| match word {
                _ if has_rounded_end(word) => Fault::Rounded(Quoted::new(word)),
                _ if error.is_column_zero() => Fault::ColumnZero(Quoted::new(word)),
                _ => error.into(),
            })?);
        }
        Ok(())
    }
}

/// `d1pd1e` as `d1`, `pd1` and `e`.
fn split_letters(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let letter = word.strip_prefix(['p', 'P']).unwrap_or(word);
        let row = letter.strip_prefix(|_| true).unwrap_or(letter);
        let rest = row.trim_start_matches(|character: char| character.is_ascii_digit());
        let one = &word[..word.len() - rest.len()];
        word = rest;
        Some(one).filter(|one| !one.is_empty())
    })
}

/// Moves that count their columns from 0. With up to ten columns each is one digit.
fn from_zero(word: &str, size: Size) -> Result<Vec<WrittenMove>, Fault> {
    let one = |mv: &str| {
        let digits = Some(mv.strip_prefix(['p', 'P']).unwrap_or(mv)).filter(|digits| is_digits(digits));
        let index = digits.ok_or_else(|| Fault::NotAMoveFromZero(Quoted::new(word)))?.parse().ok();
        let index = index.filter(|&index: &u8| u32::from(index) < size.columns());
        let column = Column::from_index(index.ok_or_else(|| Fault::PastLastColumn(Quoted::new(word), size))?);
        Ok(WrittenMove { mv: if is_digits(mv) { Move::Drop(column) } else { Move::Pop(column) }, row: None })
    };
    word.split_inclusive(|digit: char| digit.is_ascii_digit() && size.columns() <= 10).map(one).collect()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_rounded_end(word: &str) -> bool {
    word.len() > KEPT_DIGITS && is_digits(word) && word[KEPT_DIGITS..].bytes().all(|byte| byte == b'0')
}

pub fn without_result(text: &str) -> &str {
    match text.rsplit_once(' ') {
        Some((moves, result)) if RESULTS.contains(&result) => moves,
        _ => text,
    }
}

/// The digits of a list that was taken for a number and saved as `4453.0` or `4.453E+03`. Other text stays.
fn whole_number(text: &str) -> Result<Cow<'_, str>, Fault> {
    let (mantissa, exponent) =
        text.split_once(['e', 'E']).map_or((text, None), |(left, right)| (left, Some(right)));
    let (whole, fraction) = match (mantissa.split_once('.'), exponent) {
        (Some(parts), _) => parts,
        (None, Some(exponent)) if exponent.starts_with('+') => {
            mantissa.split_once(',').unwrap_or((mantissa, "0"))
        }
        _ => return Ok(text.into()),
    };
    if !is_digits(whole) || !is_digits(fraction) {
        return Ok(text.into());
    }
    let kept = fraction.trim_end_matches('0');
    match exponent.map(str::parse::<usize>) {
        None if kept.is_empty() => Ok(whole.into()),
        None if fraction.len() == 3 => Err(Fault::Thousands(Quoted::new(text))),
        Some(Ok(places)) if places == kept.len() && !(KEPT_DIGITS..PRINTED_DIGITS).contains(&places) => {
            Ok(format!("{whole}{kept}").into())
        }
        Some(Ok(_)) => Err(Fault::Rounded(Quoted::new(text))),
        _ => Ok(text.into()),
    }
}

/// The number of a word such as `2.`, `2)` or `2.e1`, and what follows it.
pub fn move_number(word: &str) -> Option<(u64, &str)> {
    let (number, rest) = word.split_once(['.', ')'])?;
    Some((number.parse().ok().filter(|_| is_digits(number))?, rest.trim_start_matches('.')))
}

/// The words that hold moves. Their numbers, if any, must count up from 1, or else moves are missing.
fn without_numbers(text: &str) -> Result<Vec<&str>, Fault> {
    let words = text
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '→'))
        .filter(|word| !word.is_empty());
    let mut next = 1;
    let mut kept = Vec::new();
    for word in words {
        let word = match move_number(word) {
            // In a numbered list of games, the number is the game's.
            Some((_, "")) if next == 1 && is_listed_game(text) => "",
            Some((number, rest)) if number == next => {
                next += 1;
                rest
            }
            Some(_) => return Err(Fault::Numbering(Quoted::new(word), next)),
            None => word,
        };
        // A dash that leads is a minus sign, which no move has.
        if word.len() > 1 && word.starts_with('-') && !word.starts_with("->") {
            kept.push(word);
        } else {
            kept.extend(word.split(['-', '>']).map(without_praise).filter(|piece| !piece.is_empty()));
        }
    }
    Ok(kept)
}

/// `d1` for `d1!?`. Such marks alone are no move.
fn without_praise(word: &str) -> &str {
    Some(word.trim_end_matches(['!', '?'])).filter(|mv| !mv.is_empty()).unwrap_or(word)
}

/// Whether a text is one number and a run of moves, as in `12. 4453`.
pub fn is_listed_game(text: &str) -> bool {
    matches!(text.split_whitespace().collect::<Vec<_>>()[..], [number, moves] if move_number(number).is_some() && moves.len() > 3)
}
