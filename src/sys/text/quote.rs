//! Quotes: those round input, and those that speak of it in an error message.

use std::{
    borrow::Cow,
    fmt::{self, Write},
    path::Path,
};

/// A short, escaped piece of input, safe to print inside one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl Quoted {
    const MAX_CHARACTERS: usize = 40;

    /// The start of `input`.
    pub fn new(input: &str) -> Self {
        let mut piece = String::new();
        let mut characters = input.chars();
        for character in characters.by_ref().take(Self::MAX_CHARACTERS) {
            match character {
                '\'' | '"' | '\\' => piece.push(character),
                _ => piece.extend(character.escape_debug()),
            }
        }
        if characters.next().is_some() {
            piece.push_str("...");
        }
        Self(piece)
    }

    /// The end of a path, which says more than its start.
    pub fn path(path: &Path) -> Self {
        let path = path.to_string_lossy();
        match path.char_indices().rev().nth(Self::MAX_CHARACTERS - 1) {
            Some((start @ 1.., _)) => Self(format!("...{}", Self::new(&path[start..]).0)),
            _ => Self::new(&path),
        }
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('\'')?;
        f.write_str(&self.0)?;
        f.write_char('\'')
    }
}

/// Without the quotes of a program, or the marks by which a spreadsheet keeps digits as text.
pub fn unquoted(text: &str) -> &str {
    let pairs =
        [("=\"", "\""), ("\"", "\""), ("'", "'"), ("`", "`"), ("“", "”"), ("‘", "’"), ("<", ">"), ("'", "")];
    pairs.iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text).trim()
}

/// The text with each control character but tabs and line breaks written as JSON writes it, such as `\u001b`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_code = |character: char| character.is_control() && !matches!(character, '\t' | '\n' | '\r');
    let escaped = |character| {
        if is_code(character) { format!("\\u{:04x}", u32::from(character)) } else { character.into() }
    };
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
    if !is_plain && text.contains(is_code) { text.chars().map(escaped).collect() } else { text.into() }
}

/// The items with `separator` between them.
pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(Quoted::MAX_CHARACTERS).collect::<String>().to_lowercase();
    let slips_allowed = (word.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(slips, _)| slips <= slips_allowed)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_are_short_and_hold_no_control_characters() {
        assert_eq!(Quoted::new("a\x1b[2J\n").to_string(), r"'a\u{1b}[2J\n'");
        assert_eq!(Quoted::new(&"x".repeat(500)).to_string(), format!("'{}...'", "x".repeat(40)));
        let long = format!("{}/my.book", "é".repeat(500));
        assert_eq!(Quoted::path(long.as_ref()).to_string(), format!("'...{}/my.book'", "é".repeat(32)));
    }

    #[test]
    fn only_close_words_are_suggested() {
        assert_eq!(nearest("UDNO", ["redo", "undo"]), Some("undo"));
        assert_eq!(nearest("banana", ["redo", "undo"]), None);
    }
}
