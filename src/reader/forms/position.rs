//! Telling the form of a position's text.

use super::{array::opening_bracket, grid::GridLine, moves::without_result};
use crate::{
    game::Game,
    reader::{Fault, Reader, Reading},
    sys::text::{Quoted, is_error_value, is_missing},
};

/// The words that may stand before a colon or `=`, with a number after them or not.
const LABELS: [&str; 12] = [
    "moves", "move", "position", "pos", "fen", "board", "grid", "game", "opening", "sequence", "history",
    "link",
];
/// The commands and replies that a position follows.
const COMMANDS: [&str; 8] =
    ["ok fen", "ok history", "position fen", "position startpos", "startpos", "fen", "load", "moves"];

impl Reader {
    /// One position in any form. `text` has no comment, and is trimmed.
    pub(in crate::reader) fn position(&self, text: &str) -> Result<Reading, Fault> {
        let text = unwrapped(text);
        if text.starts_with("newgame") || text.starts_with("ok export ") {
            return Ok(Game::parse(text, self.rules)?.into());
        }
        let (text, is_start) = without_label(text);
        let translated = self.declared.symbols.and_then(|symbols| symbols.board(text));
        let text = translated.as_deref().unwrap_or(text);
        if is_link(text) {
            self.link(text)
        } else if is_error_value(text) {
            Err(Fault::ErrorCell(Quoted::new(text)))
        } else if is_missing(text) && !text.is_empty() {
            Err(Fault::Missing(Quoted::new(text)))
        } else if let Some(array) = opening_bracket(text).filter(|array| !array.contains("][")) {
            self.array(array)
        } else if text.contains('\n') {
            let lines: Vec<_> = text.lines().map(str::trim).collect();
            let is_grid =
                lines.iter().filter(|line| matches!(GridLine::of(line), Some(GridLine::Row(_)))).count() >= 4;
            if is_grid { self.grid(&lines) } else { self.moves(&lines.join(" ")) }
        } else if without_result(text).contains('/') {
            match text.split_once(" moves") {
                Some((board, moves)) => self.moves_after(self.slashed(board)?, moves),
                None => self.slashed(text),
            }
        } else if text == "-" || text.is_empty() && is_start {
            Ok(Game::new(self.rules).into())
        } else {
            self.unbracketed(text).unwrap_or_else(|| {
                self.moves(text).map_err(|fault| match GridLine::of(text) {
                    Some(ref line @ GridLine::Row(ref cells)) if !line.could_be_moves() => {
                        Fault::TooFewRows { rows: 1, columns: cells.len() }
                    }
                    _ => repeated_word(text).map_or(fault, |word| Fault::Symbol(Quoted::new(word))),
                })
            })
        }
    }
}

/// The `e` of `eeeeeee`, which is more likely the empty top row of a board in unknown signs than moves.
fn repeated_word(text: &str) -> Option<&str> {
    let words = (4..=12).rev().filter_map(|count| text.get(..text.len().div_ceil(count)));
    let mut words = words.filter(|word| !word.is_empty() && !word.contains(char::is_numeric));
    words.find(|word| text.split(word).all(|rest| word.trim() == rest || rest.is_empty())).map(str::trim)
}

pub fn is_link(word: &str) -> bool {
    ["http://", "https://", "file://"].iter().any(|scheme| word.starts_with(scheme))
        || word.split_once('?').is_some_and(|(site, query)| !site.contains(' ') && query.contains('='))
}

/// Whether a text starts with words such as `moves:` or `startpos`, which say that a position follows.
pub fn is_labelled(text: &str) -> bool {
    let (rest, is_start) = without_label(text);
    is_start || rest.len() < text.len() && !rest.is_empty() && !rest.starts_with(char::is_alphabetic)
}

/// Without the quotes of a program, or the marks by which a spreadsheet keeps digits as text.
fn unwrapped(text: &str) -> &str {
    let pairs =
        [("=\"", "\""), ("\"", "\""), ("'", "'"), ("`", "`"), ("“", "”"), ("‘", "’"), ("<", ">"), ("'", "")];
    pairs.iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text).trim()
}

/// What follows any label, and whether that named the empty board.
fn without_label(text: &str) -> (&str, bool) {
    if !text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return (text, false);
    }
    if let Some((label, rest)) = text.split_once([':', '=']) {
        let name = label.trim_end_matches(|character: char| character.is_ascii_digit() || character == ' ');
        if LABELS.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return without_command(unwrapped(rest.trim()));
        }
    }
    // `Move 12` is more likely the title of a board than a command.
    text.strip_prefix("move ").map_or_else(|| without_command(text), |moves| (moves.trim(), false))
}

fn without_command(text: &str) -> (&str, bool) {
    let after = |text: &'_ str, words: &str| {
        let (start, rest) = text.split_at_checked(words.len())?;
        (start.eq_ignore_ascii_case(words) && (rest.is_empty() || rest.starts_with([' ', '\t'])))
            .then(|| text.len() - rest.trim_start().len())
    };
    let Some((command, rest)) =
        COMMANDS.iter().find_map(|command| Some((command, &text[after(text, command)?..])))
    else {
        return (text, false);
    };
    let is_start = command.ends_with("startpos") || *command == "ok history";
    (after(rest, "moves").filter(|_| is_start).map_or(rest, |length| &rest[length..]), is_start)
}
