//! The lines of a file of positions, after any header.

use std::{io, path::Path};

use crate::{
    cli::common::Input,
    text::{Line, Lines, is_header},
};

/// Opens a file, or standard input for none or `-`.
pub fn open(path: Option<&Path>) -> io::Result<impl Iterator<Item = io::Result<Line>> + Send + use<>> {
    let mut layout = Layout::default();
    Ok(Lines::new(Input::open(path)?).filter_map(move |line| line.map(|line| layout.apply(line)).transpose()))
}

/// What the top of the file has shown.
#[derive(Default)]
struct Layout {
    is_past_header: bool,
    /// What a spreadsheet put between cells in place of tabs. Unless a header shows it, `4433,2` is five moves.
    separator: Option<char>,
}

impl Layout {
    /// The line with tabs between its cells, or `None` for a header.
    fn apply(&mut self, mut line: Line) -> Option<Line> {
        let Ok(text) = &mut line.text else { return Some(line) };
        if !self.is_past_header && is_header(text) {
            self.separator = separator_of(text);
            return None;
        }
        self.is_past_header = true;
        if let Some(separator) = self.separator {
            *text = with_tabs(text, separator);
        }
        Some(line)
    }
}

fn separator_of(header: &str) -> Option<char> {
    let is_one_word = |cell: &str| cell.split_whitespace().count() == 1;
    [',', ';']
        .into_iter()
        .find(|&separator| header.contains(separator) && header.split(separator).all(is_one_word))
}

fn with_tabs(row: &str, separator: char) -> String {
    let mut is_quoted = false;
    let convert = |character| {
        is_quoted ^= character == '"';
        if character == separator && !is_quoted { '\t' } else { character }
    };
    row.chars().map(convert).collect()
}
