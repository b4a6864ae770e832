//! Lists in brackets, as JSON, Python and numpy print them, and the cells of a board without any.

use super::{
    board::Order,
    grid::{GridLine, each_character},
    signs::is_sign,
};
use crate::{
    game::Game,
    reader::{Fault, Reader, Reading},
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

/// The words of an array: those outside any inner list, and those of each inner list.
#[derive(Default)]
struct Lists<'a> {
    flat: Vec<&'a str>,
    rows: Vec<Vec<&'a str>>,
}

/// Splits an array that `text` starts with, and gives what follows it too.
fn split(text: &str) -> Result<(Lists<'_>, &str), Fault> {
    let unmatched = || Fault::Brackets(Quoted::new(text));
    let is_gap = |character: char| character.is_whitespace() || matches!(character, ',' | ';');
    let (mut lists, mut depth, mut rest) = (Lists::default(), 0, text);
    loop {
        rest = rest.trim_start_matches(is_gap);
        let (word, length) = match rest.chars().next().ok_or_else(unmatched)? {
            '{' => return Err(Fault::Nested),
            '[' | '(' => {
                depth += 1;
                match depth {
                    1 => {}
                    2 => lists.rows.push(Vec::new()),
                    _ => return Err(Fault::Nested),
                }
                (None, 1)
            }
            ']' | ')' if depth == 1 => return Ok((lists, &rest[1..])),
            ']' | ')' => {
                depth -= 1;
                (None, 1)
            }
            // The line breaks of a printed array, in its one-line form.
            '/' => (None, 1),
            quote @ ('"' | '\'') => {
                let (word, _) = rest[1..].split_once(quote).ok_or_else(unmatched)?;
                (Some(word.trim()), word.len() + 2)
            }
            _ => {
                let length = rest.find(|c| is_gap(c) || "[]()/".contains(c)).unwrap_or(rest.len());
                (Some(&rest[..length]), length)
            }
        };
        match lists.rows.last_mut() {
            Some(row) if depth == 2 => row.extend(word),
            _ => lists.flat.extend(word),
        }
        rest = &rest[length..];
    }
}

impl Reader {
    /// `text` starts with its opening bracket.
    pub(super) fn array(&self, text: &str) -> Result<Reading, Fault> {
        let (Lists { flat, rows }, rest) = split(text)?;
        // After it may come the side to move, or the end of `array([...], dtype=int8)`.
        let side = rest.trim();
        let reader = match super::grid::read_side(side) {
            Some(turn) => self.turn(Some(turn)),
            None if side.is_empty() || side == "," || side.ends_with(')') && !side.contains('[') => *self,
            None => return Err(Fault::Brackets(Quoted::new(text))),
        };
        let is_row = |word: &&str| matches!(GridLine::of(word), Some(GridLine::Row(_)));
        let is_game = |word: &str| {
            word.len() > 4 || word.len() > 1 && self.moves(word).is_ok_and(|one| one.game.played().len() > 1)
        };
        match (&flat[..], &rows[..]) {
            ([], []) => Ok(Game::new(self.rules).into()),
            ([], _) => reader.rows(&rows),
            (_, []) if flat.len() >= 4 && flat.iter().all(is_row) => reader.grid(&flat),
            (_, []) => reader.flat(&flat).unwrap_or_else(|| match flat.iter().find(|word| is_game(word)) {
                Some(word) if flat.len() > 1 => Err(Fault::NotInList(Quoted::new(word))),
                _ => self.moves(&flat.join(" ")),
            }),
            _ => Err(Fault::Brackets(Quoted::new(text))),
        }
    }

    /// All cells of a board in one run, with or without separators; `None` if `text` is something else.
    pub(super) fn unbracketed(&self, text: &str) -> Option<Result<Reading, Fault>> {
        let is_gap = |character| matches!(character, ' ' | '\t' | ',' | ';');
        if text.len() < FEWEST_CELLS || text.contains(|c| matches!(c, '3'..='9')) {
            return None;
        }
        let signs: Vec<_> = if text.contains(is_gap) {
            text.split(is_gap).filter(|sign| !sign.is_empty()).map(|sign| sign.trim_matches('"')).collect()
        } else {
            each_character(text).collect()
        };
        self.flat(&signs)
    }

    /// `None` unless these are the cells of a board, of the reader's size or of another.
    fn flat(&self, signs: &[&str]) -> Option<Result<Reading, Fault>> {
        if signs.len() < FEWEST_CELLS || !signs.iter().all(|sign| is_sign(sign)) {
            return None;
        }
        // Only Tromp's data set has `b` for blank, and it goes column by column.
        let has = |letters: &[&str]| {
            signs.iter().any(|sign| letters.iter().any(|letter| letter.eq_ignore_ascii_case(sign)))
        };
        let is_uci = has(&["b"]) && !has(&["r", ".", "0", "_", "-"]);
        let board = self.cells(signs, self.rules.size(), if is_uci { Order::Columns } else { Order::Rows });
        // A long game in the first columns has the same signs.
        let is_count_wrong = matches!(board, Err(Fault::CellCount(..)));
        if is_count_wrong && self.moves(&signs.join(" ")).is_ok() { None } else { Some(board) }
    }
}
