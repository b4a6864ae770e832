//! Lists in brackets, as JSON, Python and numpy print them, and the cells of a board without any.

use super::{Order, grid::each_character, is_row, is_sign, read_side};
use crate::{
    game::Game,
    reader::{ReadFault, Reader, Reading},
    sys::text::Quoted,
};

/// The smallest board has this many cells.
const FEWEST_CELLS: usize = 16;

/// The text from its first bracket, if it is an array.
pub fn opening_bracket(text: &str) -> Option<&str> {
    let names = ["array(", "np.array(", "numpy.array(", "tensor(", "torch.tensor("];
    let text = names.iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    text.starts_with(['[', '(']).then_some(text)
}

/// The words outside any inner list, and then those of each inner list; and what follows the array.
fn split(text: &str) -> Result<(Vec<Vec<&str>>, &str), ReadFault> {
    let unmatched = || ReadFault::Brackets(Quoted::new(text));
    // A printed array has `/` for its line breaks in its one-line form.
    let is_gap = |character: char| character.is_whitespace() || matches!(character, ',' | ';' | '/');
    let (mut lists, mut depth, mut rest) = (Vec::<Vec<_>>::new(), 0, text);
    loop {
        rest = rest.trim_start_matches(is_gap);
        let (word, length) = match rest.chars().next().ok_or_else(unmatched)? {
            '[' | '(' if depth < 2 => {
                depth += 1;
                lists.push(Vec::new());
                (None, 1)
            }
            '{' | '[' | '(' => return Err(ReadFault::Nested),
            ']' | ')' if depth == 1 => return Ok((lists, rest[1..].trim())),
            ']' | ')' => {
                depth -= 1;
                (None, 1)
            }
            quote @ ('"' | '\'') => {
                let (word, _) = rest[1..].split_once(quote).ok_or_else(unmatched)?;
                (Some(word.trim()), word.len() + 2)
            }
            _ => {
                let length = rest.find(|c| is_gap(c) || "[]()".contains(c)).unwrap_or(rest.len());
                (Some(&rest[..length]), length)
            }
        };
        let innermost = if depth == 2 { lists.len() - 1 } else { 0 };
        lists[innermost].extend(word);
        rest = &rest[length..];
    }
}

impl Reader {
    pub(super) fn array(&self, text: &str) -> Result<Reading, ReadFault> {
        let array = opening_bracket(text).unwrap_or(text);
        let (lists, rest) = split(array)?;
        // After it may come the side to move, or the end of `array([...], dtype=int8)`.
        let ends_call = array != text && rest.ends_with(')') && (rest == ")" || rest.contains('='));
        let is_whole = rest.is_empty() || rest == "," || ends_call && !rest.contains('[');
        let side = read_side(rest);
        let reader = self.turn(side.or(self.turn));
        let reading = match (&lists[0][..], &lists[1..]) {
            _ if !is_whole && side.is_none() => Err(ReadFault::Brackets(Quoted::new(text))),
            ([], []) if is_whole => Ok(Game::new(self.rules).into()),
            ([], rows) => reader.rows(rows),
            (rows, []) if rows.len() >= 4 && rows.iter().all(|row| is_row(row)) => reader.grid(rows),
            (words, []) => match reader.flat(words) {
                None if is_whole => self.moves(&words.join(" ")),
                board => board.unwrap_or_else(|| Err(ReadFault::Brackets(Quoted::new(text)))),
            },
            _ => Err(ReadFault::Brackets(Quoted::new(text))),
        }?;
        match (reading.game.size(), self.rules.size()) {
            (size, asked) if self.requires_size && size != asked => Err(ReadFault::OtherSize(size, asked)),
            _ => Ok(reading),
        }
    }

    /// All cells of a board in one run, with or without separators; `None` if `text` is something else.
    pub(super) fn unbracketed(&self, text: &str) -> Option<Result<Reading, ReadFault>> {
        let is_gap = |character| matches!(character, ' ' | '\t' | ',' | ';');
        if text.len() < FEWEST_CELLS || text.contains(|c| matches!(c, '3'..='9')) {
            return None;
        }
        let words = text.split(is_gap).filter(|sign| !sign.is_empty()).map(|sign| sign.trim_matches('"'));
        self.flat(&if text.contains(is_gap) { Vec::from_iter(words) } else { each_character(text).collect() })
    }

    /// `None` unless these are the cells of a board, of the reader's size or of another.
    fn flat(&self, signs: &[&str]) -> Option<Result<Reading, ReadFault>> {
        if signs.len() < FEWEST_CELLS || !signs.iter().all(|sign| is_sign(sign)) {
            return None;
        }
        let board = self.cells(signs, self.rules.size(), Order::of(signs));
        // A long game in the first columns has the same signs.
        let is_count_wrong = matches!(board, Err(ReadFault::CellCount(..)));
        if is_count_wrong && self.moves(&signs.join(" ")).is_ok() { None } else { Some(board) }
    }
}
