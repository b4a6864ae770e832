//! The one reader of commands, position files and typed moves.

use std::io::{self, ErrorKind, Read};

use super::encoding::Decoded;

/// The most that a line may hold, unless it is a JSON object.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// A replay of Kaggle's Game Arena is one JSON object, with all that its players thought.
pub const MAX_OBJECT_BYTES: usize = 16 << 20;

/// A line of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1, blank lines and comments included.
    pub number: u64,
    /// Unless the lines are [verbatim](Lines::verbatim), it has no comment and is [tidy].
    pub text: Result<String, LineTooLong>,
}

/// A line past the limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than {} MiB; split it into several", limit >> 20)]
pub struct LineTooLong {
    /// All that is kept of it, which tells what command was refused.
    pub first_word: String,
    limit: usize,
}

impl LineTooLong {
    fn of(line: &str, limit: usize) -> Self {
        let start = command(&line.chars().take(64).collect::<String>());
        Self { first_word: start.split_whitespace().next().unwrap_or_default().to_owned(), limit }
    }
}

/// The lines of a stream, however it was saved, in bounded memory. Blank lines and `#` comments are left out.
pub struct Lines<R> {
    source: Decoded<R>,
    line: String,
    number: u64,
    /// A line feed that comes next belongs to the last line's ending.
    after_return: bool,
    /// The rest of a line that was too long is still to come.
    discarding: bool,
    /// A terminal goes on after the end of input, and a broken stream may fail for ever.
    ended: bool,
    keeps_blanks: bool,
    is_verbatim: bool,
}

impl<R: Read> Lines<R> {
    /// The lines of `source`, which is read as they are asked for.
    pub fn new(source: R) -> Self {
        Self {
            source: Decoded::new(source),
            line: String::new(),
            number: 0,
            after_return: false,
            discarding: false,
            ended: false,
            keeps_blanks: false,
            is_verbatim: false,
        }
    }

    /// Yields blank lines and comments too, with an empty text, for a reader that prompts again after each.
    pub fn with_blanks(self) -> Self {
        Self { keeps_blanks: true, ..self }
    }

    /// Yields every line as it is, but for a byte-order mark, since a `#` in a table's cell is no comment.
    pub fn verbatim(self) -> Self {
        Self { keeps_blanks: true, is_verbatim: true, ..self }
    }

    fn limit(&self) -> usize {
        let is_object = self.is_verbatim && self.line.trim_start().starts_with('{');
        if is_object { MAX_OBJECT_BYTES } else { MAX_LINE_BYTES }
    }

    /// Gathers one line in `line`, or as much of it as shows it to be too long, since it may never end.
    fn gather(&mut self) -> io::Result<()> {
        self.line.clear();
        loop {
            let available = match self.source.available() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            if available.is_empty() {
                self.ended = true;
                return Ok(());
            }
            if std::mem::take(&mut self.after_return) && available.starts_with('\n') {
                self.source.consume(1);
                continue;
            }
            let ending = available.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = ending.unwrap_or(available.len());
            if !self.discarding {
                self.line.push_str(&available[..length]);
            }
            self.after_return = available[length..].starts_with('\r');
            self.source.consume(length + usize::from(ending.is_some()));
            if self.line.len() > self.limit() {
                self.discarding = ending.is_none();
                return Ok(());
            }
            if ending.is_some() && !std::mem::take(&mut self.discarding) {
                return Ok(());
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            if let Err(error) = self.gather() {
                self.ended = true;
                return Some(Err(error));
            }
            self.number += 1;
            let text = if self.line.len() > self.limit() {
                Err(LineTooLong::of(&self.line, self.limit()))
            } else if self.is_verbatim {
                Ok(self.line.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}').to_owned())
            } else {
                Ok(command(&self.line))
            };
            if self.keeps_blanks && !self.ended || !text.as_ref().is_ok_and(String::is_empty) {
                return Some(Ok(Line { number: self.number, text }));
            }
        }
        None
    }
}

/// The text of a line, without its comment.
fn command(line: &str) -> String {
    tidy(line.split('#').next().unwrap_or_default())
}

/// The text with no space at either end, no invisible marks, and no white space but spaces and tabs.
pub fn tidy(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t'));
    let mut text: String = if is_plain { text.to_owned() } else { text.chars().filter_map(plain).collect() };
    text.truncate(text.trim_end().len());
    text.drain(..text.len() - text.trim_start().len());
    text
}

/// What a character that editors and web pages slip in stands for.
fn plain(character: char) -> Option<char> {
    match character {
        '\t' | ' '..='~' => Some(character),
        // Byte-order marks, also those of joined files; zero-width marks; an emoji's style; the end-of-file mark of DOS.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{1A}' => None,
        '\u{2212}' => Some('-'),
        // The digits of East Asian keyboards.
        '０'..='９' => char::from_digit(u32::from(character) - u32::from('０'), 10),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_end_of_input_counts_on_a_terminal_that_goes_on() {
        struct Terminal(Vec<&'static [u8]>);
        impl Read for Terminal {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                self.0.pop().unwrap_or_default().read(buffer)
            }
        }
        assert_eq!(Lines::new(Terminal(vec![b"meant for the shell\n", b""])).count(), 0);
    }

    /// A pipe at its worst.
    struct ByteByByte<'a>(&'a [u8]);

    impl Read for ByteByByte<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read(source: impl Read) -> Vec<(u64, String)> {
        let show = |line: Line| (line.number, line.text.unwrap_or_else(|_| "too long".into()));
        Lines::new(source).map(|line| show(line.unwrap())).collect()
    }

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn every_way_to_save_a_text_reads_the_same() {
        let clean = "move 4\n\nshow 🔴\n";
        for saved in [
            clean.into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            "\u{FEFF} move\u{A0}4 # centre\n\t\n\u{200B}show 🔴".into(),
            [b"move 4\n# caf\xE9\n", "show 🔴\n\x1A".as_bytes()].concat(),
            utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
        ] {
            let expected = [(1, "move 4".to_owned()), (3, "show 🔴".to_owned())];
            assert_eq!(read(saved.as_slice()), expected, "{saved:?}");
            assert_eq!(read(ByteByByte(&saved)), expected, "{saved:?}");
        }
    }

    #[test]
    fn utf16_longer_than_a_buffer_loses_nothing() {
        let text = "€".repeat(50_000);
        assert_eq!(read(utf16(&text, u16::to_le_bytes).as_slice()), [(1, text)]);
    }

    #[test]
    fn a_line_past_the_limit_is_one_error_and_the_next_line_is_read() {
        let longest = "x".repeat(MAX_LINE_BYTES);
        let lines =
            read(format!("{longest}\r\n{longest}x\r\n{longest}{longest}{longest}\r\nshow").as_bytes());
        assert_eq!(lines, [(1, longest), (2, "too long".into()), (3, "too long".into()), (4, "show".into())]);
    }

    #[test]
    fn an_object_past_its_own_limit_is_told_that_limit() {
        let refusal = |start: &[u8]| {
            let line = Lines::new(start.chain(io::repeat(b'0'))).verbatim().next().unwrap().unwrap();
            line.text.unwrap_err().to_string()
        };
        assert!(refusal(b" {").contains("16 MiB") && refusal(b"[").contains("than 1 MiB"));
    }

    #[test]
    fn an_endless_line_is_refused_before_it_ends() {
        let endless = b"go ".chain(io::repeat(b'x'));
        assert_eq!(Lines::new(endless).next().unwrap().unwrap().text.unwrap_err().first_word, "go");
    }
}
