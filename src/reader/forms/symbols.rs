//! Boards in signs that the user has named. They are rewritten in `.`, `x` and `o`, and then read as any other.

use std::borrow::Cow;

use super::grid::GridLine;
use crate::reader::Reader;

/// The signs of an empty cell, a red disc and a black one.
#[derive(Clone, Copy, Debug)]
pub struct Symbols(pub [&'static str; 3]);

impl Symbols {
    /// The text in the usual signs, if it has enough cells to be a board.
    pub(super) fn board(self, text: &str) -> Option<String> {
        let board = text.lines().map(|line| self.line(line)).collect::<Vec<_>>().join("\n");
        (board.contains('/') || board.matches(['.', 'b', 'x', 'o']).count() >= 16).then_some(board)
    }

    fn line(self, line: &str) -> String {
        if matches!(GridLine::of(line), Some(GridLine::Ruler(_))) {
            return line.to_owned();
        }
        let is_gap = |character| " \t,;|│┃║/[]()'\"".contains(character);
        let words =
            line.split_inclusive(is_gap).map(|piece| piece.split_at(piece.trim_end_matches(is_gap).len()));
        words.map(|(word, gap)| self.word(word).unwrap_or_else(|| word.to_owned()) + gap).collect()
    }

    /// `None` unless the word is made of symbols, and of a FEN's counts.
    fn word(self, word: &str) -> Option<String> {
        let is_numeric = self.0.iter().any(|symbol| symbol.contains(char::is_numeric));
        let whole = word
            .split_once('.')
            .filter(|(whole, rest)| is_numeric && !whole.is_empty() && rest.trim_matches('0').is_empty());
        let (mut rest, mut cells) = (whole.map_or(word, |(whole, _)| whole), String::new());
        // A `b` for the empty cells also says that they are listed column by column.
        let usual = [if self.0[0] == "b" { 'b' } else { '.' }, 'x', 'o'];
        while let Some(first) = rest.chars().next() {
            let fits = |symbol: &str| {
                rest.get(..symbol.len()).is_some_and(|start| start.eq_ignore_ascii_case(symbol))
            };
            let fitting =
                self.0.into_iter().zip(usual).filter(|(symbol, _)| !symbol.is_empty() && fits(symbol));
            let best = fitting.max_by_key(|(symbol, _)| (symbol.len(), rest.starts_with(symbol)));
            let count = (first.is_ascii_digit() && !is_numeric).then_some((1, first));
            let (length, sign) = best.map(|(symbol, sign)| (symbol.len(), sign)).or(count)?;
            cells.push(sign);
            rest = &rest[length..];
        }
        Some(cells)
    }
}

impl Reader {
    /// A row, a cell or a side in the usual signs.
    pub(in crate::reader) fn translated<'a>(&self, line: &'a str) -> Cow<'a, str> {
        self.declared.symbols.map_or(line.into(), |symbols| symbols.line(line).into())
    }
}
