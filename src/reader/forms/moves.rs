//! Lists of moves: joined (`4453`), with one separator between all (`4, 4, 5, 3`), or numbered (`1. d1 d2 2. e1`).

use crate::{
    game::{
        Cell, Game, Move, MoveError,
        notation::{WrittenMove, is_lettered},
    },
    reader::{ColumnsFrom, ReadFault, Reader, Reading},
    sys::text::{Quoted, plain_digits},
};

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"];

impl Reader {
    /// At least one move, from the empty board.
    pub(super) fn moves(&self, text: &str) -> Result<Reading, ReadFault> {
        // In `12. 4453` the number is the game's, since a move's number has two moves at most.
        if let Some((_, joined)) = move_number(text).filter(|(_, rest)| rest.starts_with([' ', '\t']))
            && !joined.trim().contains(is_gap)
            && let Ok(listed) = self.moves_after(Game::new(self.rules), joined)
            && listed.game.played().len() > 2
        {
            return Ok(listed);
        }
        let reading = self.moves_after(Game::new(self.rules), text)?;
        if reading.game.played().is_empty() { Err(ReadFault::Nothing) } else { Ok(reading) }
    }

    pub(super) fn moves_after(&self, mut game: Game, text: &str) -> Result<Reading, ReadFault> {
        let text = without_result(text).trim();
        let text = &*plain_digits(text).ok_or_else(|| ReadFault::Rounded(Quoted::new(text)))?;
        let (words, is_numbered) = without_numbers(text)?;
        let mut moves = Vec::with_capacity(text.len().min(game.size().cells() as usize));
        for (count, word) in (1..).zip(&words) {
            match WrittenMove::parse_joined(word, game.size(), self.columns_from as u32, &mut moves) {
                Err(error) if error.is_column_zero() => return Err(ReadFault::ColumnZero(Quoted::new(word))),
                parsed => parsed?,
            }
            if moves.len() > count && (words.len() > 1 || is_numbered) {
                return Err(ReadFault::Mixed(Quoted::new(text)));
            }
        }
        if !is_uniform(text, &words, is_numbered) {
            return Err(ReadFault::Mixed(Quoted::new(text)));
        }
        mark_capitals_as_pops(&words.concat(), &mut moves);
        game.play_all(moves.iter().map(|written| written.mv)).map_err(|illegal| match self.columns_from {
            _ if illegal.cause() == MoveError::NotInClassic => ReadFault::NotClassic,
            ColumnsFrom::Zero => ReadFault::IllegalFromZero(illegal),
            ColumnsFrom::One => ReadFault::Illegal(illegal),
        })?;
        let warning = moves.iter().zip(game.played()).find_map(|(written, played)| {
            let (reached, row) = played.cell.zip(written.row).filter(|(cell, row)| cell.row != *row)?;
            Some(format!("{} is read as {reached}, which is where that move goes", Cell { row, ..reached }))
        });
        Ok(Reading { game, warning })
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '-' | '>' | '→')
}

/// Whether the moves are all letters, or all digits with one separator. So no id or score passes for a move, as it
/// would in `1 d1 d2`, `1;4 4 5` or `4 4 -2`.
fn is_uniform(text: &str, words: &[&str], is_numbered: bool) -> bool {
    let gaps = || text.split(|character| !is_gap(character)).filter(|gap| !gap.is_empty());
    let mark = |gap: &str| gap.trim().chars().next().or(gap.contains('\t').then_some('\t'));
    let is_separator = |gap: &str| matches!(gap.trim(), "" | "," | ";" | "-" | ">" | "->" | "→");
    let has_minus = gaps().any(|gap| gap.ends_with('-') && gap != "-");
    let first = gaps().next().map(mark);
    let is_alike = match words.iter().any(|word| is_lettered(word) && *word != "draw") {
        true => words.iter().all(|word| is_lettered(word)),
        false => is_numbered || gaps().all(|gap| Some(mark(gap)) == first),
    };
    is_alike && !has_minus && gaps().all(is_separator) && text.trim_matches(is_gap) == text
}

/// In Pekkala's notation, `ddD`, a capital among small letters is a pop. One that only starts the list is none.
fn mark_capitals_as_pops(letters: &str, moves: &mut [WrittenMove]) {
    let has_capital = letters.chars().skip(1).any(char::is_uppercase);
    let has_pops = has_capital && letters.contains(char::is_lowercase) && letters.len() == moves.len();
    for (written, letter) in moves.iter_mut().zip(letters.chars()).filter(|_| has_pops) {
        if let (Move::Drop(column), true) = (written.mv, letter.is_uppercase()) {
            written.mv = Move::Pop(column);
        }
    }
}

pub fn without_result(text: &str) -> &str {
    let parts = text.rsplit_once([' ', '\t']).filter(|(_, result)| RESULTS.contains(result));
    parts.map_or(text, |(moves, _)| moves)
}

/// The number of a word such as `2.`, `2)` or `2.e1`, and what follows it.
pub fn move_number(word: &str) -> Option<(usize, &str)> {
    let (number, rest) = word.split_once(['.', ')'])?;
    Some((number.parse().ok()?, rest.trim_start_matches('.')))
}

/// The words that hold moves, and whether they had numbers. Those count up from 1, with as many moves after each.
fn without_numbers(text: &str) -> Result<(Vec<&str>, bool), ReadFault> {
    // How many words stand before the first number, and after each.
    let (mut words, mut counts) = (Vec::new(), vec![0]);
    for word in text.split(is_gap) {
        let word = match move_number(word) {
            Some((number, _)) if number != counts.len() => {
                return Err(ReadFault::Numbering(Quoted::new(word), counts.len()));
            }
            Some((_, rest)) => {
                counts.push(0);
                rest
            }
            None => word,
        };
        if let Some(count) = counts.last_mut().filter(|_| !word.is_empty()) {
            *count += 1;
            // `d1!?` is a move, but the marks alone are none.
            words.push(Some(word.trim_end_matches(['!', '?'])).filter(|mv| !mv.is_empty()).unwrap_or(word));
        }
    }
    let each = counts.get(1).map_or(0, |&count| count.min(2));
    let is_even = |middle: &[usize]| middle.iter().all(|&count| count == each);
    match counts[..] {
        [_] => Ok((words, false)),
        [0, ref middle @ .., last] if is_even(middle) && last <= each => Ok((words, true)),
        _ => Err(ReadFault::Uneven(Quoted::new(text))),
    }
}
