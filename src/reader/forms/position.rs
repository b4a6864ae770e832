//! Telling the form of a position's text.

use super::{GridLine, is_row, opening_bracket, without_result};
use crate::{
    game::Game,
    reader::{ReadFault, Reader, Reading},
    sys::text::{MAX_LINE_BYTES, Quoted, is_among, is_error_value, is_missing, unquoted},
};

/// A label is some of these words and numbers, and then a colon or `=`.
const LABELS: &str = "moves move position pos fen board grid game opening sequence history link played list";
/// The commands and replies that a position follows.
const COMMANDS: [&str; 9] =
    ["ok fen", "ok history", "position fen", "position startpos", "startpos", "fen", "load", "moves", "move"];

impl Reader {
    /// One position in any form. `text` has no comment, and is trimmed.
    pub(in crate::reader) fn position(&self, text: &str) -> Result<Reading, ReadFault> {
        let text = unquoted(text);
        if text.len() > MAX_LINE_BYTES {
            return Err(ReadFault::TooMuch("1 MiB in one position"));
        } else if text.starts_with("newgame") || text.starts_with("ok export ") {
            return Ok(Game::parse(text, self.rules)?.into());
        }
        let text = without_command(unquoted(without_label(text)));
        let translated = self.declared.symbols.and_then(|symbols| symbols.board(text));
        let text = translated.as_deref().unwrap_or(text);
        if is_link(text) {
            self.link(text)
        } else if is_error_value(text) || is_missing(text) && !text.is_empty() {
            Err(ReadFault::Missing(Quoted::new(text)))
        } else if opening_bracket(text).is_some_and(|array| !array.contains("][")) {
            self.array(text)
        } else if text.contains('\n') && text.lines().filter(|line| is_row(line)).take(4).count() >= 4 {
            self.grid(&Vec::from_iter(text.lines().map(str::trim)))
        } else if without_result(text).contains('/') {
            match text.split_once(" moves") {
                Some((board, moves)) => self.moves_after(self.slashed(board)?.game, moves),
                None => self.slashed(text),
            }
        } else if text == "-" {
            Ok(Game::new(self.rules).into())
        } else {
            let moves = || self.moves(text).map_err(|fault| as_row(text).unwrap_or(fault));
            self.unbracketed(text).unwrap_or_else(moves)
        }
    }
}

/// What is wrong with a text that is more likely one row of a board than moves, such as `..oxx..` or `eeeeeee`.
fn as_row(text: &str) -> Option<ReadFault> {
    if let Some(ref line @ GridLine::Row(ref cells)) = GridLine::of(text) {
        return (!line.could_be_moves()).then_some(ReadFault::TooFewRows { rows: 1, columns: cells.len() });
    }
    let signs = (4..=12).rev().filter_map(|count| text.get(..text.len().div_ceil(count)));
    let mut signs = signs.filter(|sign| !sign.is_empty() && !sign.contains(char::is_numeric));
    let sign = signs.find(|sign| text.split(sign).all(|rest| sign.trim() == rest || rest.is_empty()))?;
    Some(ReadFault::Symbol(Quoted::new(sign.trim())))
}

pub fn is_link(word: &str) -> bool {
    ["http://", "https://", "file://"].iter().any(|scheme| word.starts_with(scheme))
        || word.split_once('?').is_some_and(|(site, query)| !site.contains(' ') && query.contains('='))
}

/// Whether a label or a command says that the rest of a text is a position. `moves played` is only words.
pub fn is_labelled(text: &str) -> bool {
    let rest = without_command(text);
    let is_word = rest.chars().take_while(|letter| letter.is_alphabetic()).count() > 2;
    let has_command = rest != text && !is_word && !rest.starts_with('(') || text.starts_with("newgame");
    has_command || (1..text.len()).contains(&without_label(text).len())
}

/// `Game: 12` and `Move 12` more likely count games and moves than play any.
fn is_count(name: &str, rest: &str) -> bool {
    let is_short = rest.trim().parse::<u8>().is_ok_and(|number| number < 100);
    is_short && is_among(name.trim(), "game move position pos board opening")
}

/// What follows a label such as `moves:` or `Game 3:`.
pub fn without_label(text: &str) -> &str {
    let is_known = |word: &str| word.is_empty() || is_among(word, LABELS);
    let is_label = |&(label, rest): &(&str, &str)| {
        label.starts_with(char::is_alphabetic)
            && label.split(|c: char| c.is_ascii_digit() || c == ' ' || c == '_').all(is_known)
            && !is_count(label, rest)
    };
    text.split_once([':', '=']).filter(is_label).map_or(text, |(_, rest)| rest.trim_start())
}

/// What follows a command such as `startpos moves`, or `-` if that is the empty board.
fn without_command(text: &str) -> &str {
    fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
        let (start, rest) = text.split_at_checked(words.len())?;
        let is_whole = rest.is_empty() || rest.starts_with(' ');
        (start.eq_ignore_ascii_case(words) && is_whole && !is_count(words, rest)).then(|| rest.trim_start())
    }
    match COMMANDS.iter().find_map(|&command| Some((command, after(text, command)?))) {
        Some((command, rest)) if command.ends_with("startpos") || command == "ok history" => {
            Some(after(rest, "moves").unwrap_or(rest)).filter(|moves| !moves.is_empty()).unwrap_or("-")
        }
        Some((_, rest)) if !rest.is_empty() => rest,
        _ => text,
    }
}
