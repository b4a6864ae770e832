//! CSV, TSV and their kin: telling a header, and splitting the rows below it.

use std::{
    io::{Cursor, Read, SeekFrom},
    sync::Arc,
};

use super::{
    header::{Role, Sureness},
    layout::{Field, Layout, MOST_COLUMNS},
    line::content,
    source::{Patience, Source},
};
use crate::{
    reader::{
        entry::{Carried, Entry},
        error::Fault,
        forms::{GridLine, is_labelled, is_sign},
        settings::Reader,
    },
    text::{Quoted, tidy},
};

/// A cell in quotes may go on for this many lines.
const MOST_LINES: usize = 200;

/// Splits rows that come one at a time. The lines are read elsewhere, since a file may hold more than a table.
struct Splitter {
    csv: csv::Reader<Cursor<Vec<u8>>>,
    record: csv::StringRecord,
    separator: char,
}

impl Splitter {
    fn new(separator: char) -> Self {
        let mut csv = csv::ReaderBuilder::new()
            .delimiter(separator as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        csv.set_headers(csv::StringRecord::new());
        Self { csv, record: csv::StringRecord::new(), separator }
    }

    /// The cells of a row, or `None` if it ends within quotes.
    fn split(&mut self, row: &str) -> Option<Vec<String>> {
        if self.separator == ' ' {
            return Some(row.split_whitespace().map(str::to_owned).collect());
        }
        let row = if self.separator == '|' { row.trim().trim_matches('|') } else { row };
        // Only an open quote takes the mark after the line's end into the record.
        let bytes = self.csv.get_mut().get_mut();
        bytes.clear();
        bytes.extend([row.as_bytes(), b"\n."].into_iter().flatten());
        self.csv.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        self.csv.read_record(&mut self.record).ok()?;
        let is_closed = self.csv.position().byte() <= row.len() as u64 + 1;
        is_closed.then(|| self.record.iter().map(|cell| unquoted(cell).to_owned()).collect())
    }
}

/// Quotes after a space are no quotes to a CSV parser, but they are to whoever typed them.
fn unquoted(cell: &str) -> &str {
    let trimmed = cell.trim_matches([' ', '\u{A0}']);
    trimmed
        .strip_prefix('"')
        .and_then(|inner| inner.strip_suffix('"'))
        .filter(|_| cell.starts_with(' '))
        .unwrap_or(trimmed)
}

pub struct Table {
    splitter: Splitter,
    layout: Layout,
}

impl Table {
    /// The table that starts with `line`, if that is a header of two columns or more.
    pub fn with_header(line: &str, reader: &Reader) -> Option<Self> {
        let is_numbered = line.starts_with("#") && line[1..].starts_with([',', ';', '\t']);
        let line =
            line.split(" #").next().filter(|line| is_numbered || !line.trim_start().starts_with('#'))?;
        let outside_quotes = || line.split('"').step_by(2);
        let separator = ['\t', ';', ',', '|', ' ']
            .into_iter()
            .find(|&mark| outside_quotes().any(|part| part.contains(mark)))?;
        let mut splitter = Splitter::new(separator);
        let names: Vec<_> = splitter.split(line)?.iter().map(|name| tidy(name)).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let names = &names
            [..names.iter().rposition(|name| !name.is_empty()).filter(|&last| last < MOST_COLUMNS)? + 1];
        let layout = Layout::new(names, reader);
        is_header(line, separator, names, &layout).then_some(Self { splitter, layout })
    }

    /// Whether the header names the position in so many words, which a title or a faulty row does not.
    pub fn is_named(&self) -> bool {
        self.layout.names.iter().any(|name| Role::of(name) == Role::Position(Sureness::Named))
    }

    /// Whether this header, met among the rows of `old`, starts a joined file. A faulty row may hold a word such as
    /// `opening` too.
    pub fn may_follow(&self, old: &Self) -> bool {
        let is_known = |name: &Arc<str>| {
            old.layout.names.contains(name) || Role::of(name) != Role::Other && name.len() > 1
        };
        self.is_named() && self.layout.names.iter().all(is_known)
    }

    pub fn blanks(&self) -> Vec<Carried> {
        self.layout.carried_names().map(Carried::blank).collect()
    }

    /// Whether a line that starts with `#` is a row, whose first cell is a number such as `#12`, and no comment.
    pub fn has_row_at(&self, line: &str) -> bool {
        let first_cell =
            line.split_once(self.splitter.separator).and_then(|(first, _)| first.strip_prefix('#'));
        !self.layout.is_position_first()
            && first_cell.is_some_and(|cell| !cell.is_empty() && !cell.contains(' '))
    }

    /// The entry of the row that starts with `first`; `None` for a row with nothing in it.
    pub fn row(
        &mut self,
        reader: &Reader,
        line: u64,
        first: &str,
        source: &mut Source<impl Read>,
    ) -> Option<Entry> {
        let separator = self.splitter.separator;
        if separator == '|' && GridLine::of(first.trim()) == Some(GridLine::Rule) {
            return None;
        }
        let Some(mut cells) = self.cells(first, source) else {
            return Some(Entry::new(line, first, Err(Fault::OpenQuote)));
        };
        let columns = self.layout.names.len();
        let used = cells.iter().rposition(|cell| !cell.is_empty())? + 1;
        if cells.len() == 1 && columns > 1 && self.layout.is_position_first() {
            return Some(self.loose_row(reader, line, first));
        }
        let is_plain = self.layout.is_position_first()
            && self.layout.carried_names().next().is_none()
            && !cells[0].is_empty();
        let entry = if used > columns {
            Entry::new(line, first, Err(Fault::ExtraCells { cells: used, columns, separator }))
        } else {
            cells.resize(columns, String::new());
            self.layout.entry(
                reader,
                line,
                cells.into_iter().map(|text| Field { text, is_json: false }).collect(),
            )
        };
        let loose = (is_plain && entry.reading.is_err()).then(|| self.loose_row(reader, line, first));
        Some(loose.filter(|loose| loose.reading.is_ok()).unwrap_or(entry))
    }

    /// Rows that were typed below a header may be as loose as lines without one.
    fn loose_row(&self, reader: &Reader, line: u64, row: &str) -> Entry {
        let with_tabs = |(index, part): (usize, &str)| match index % 2 {
            0 => part.replace(self.splitter.separator, "\t"),
            _ => part.to_owned(),
        };
        let text = content(row).split('"').enumerate().map(with_tabs).collect::<Vec<_>>().join("\"");
        let reader = if self.layout.has_values() { reader.expecting_values() } else { *reader };
        let mut entry = reader.line(line, text.trim(), None);
        let first_cell = text.split('\t').next().unwrap_or_default();
        if entry.input.len() > first_cell.len() {
            let input = Quoted::new(&entry.input);
            entry.reading = entry.reading.map(|reading| {
                reading.warn(|_| format!("the cells of the row are read together, as {input}"))
            });
        }
        entry
    }

    fn cells(&mut self, first: &str, source: &mut Source<impl Read>) -> Option<Vec<String>> {
        if let Some(cells) = self.splitter.split(first) {
            let (separator, columns) = (self.splitter.separator, self.layout.names.len());
            let fits = |cells: &Vec<String>| cells.iter().skip(columns).all(String::is_empty);
            if fits(&cells) {
                return Some(cells);
            }
            // Quotes that follow a space may hold the separator, and so may a comment.
            let tight = first.replace(&format!("{separator} \""), &format!("{separator}\""));
            let repairs = [tight.as_str(), tight.split(" #").next().unwrap_or_default()];
            return repairs.into_iter().find_map(|row| self.splitter.split(row).filter(fits)).or(Some(cells));
        }
        let mut row = first.to_owned();
        for count in 1..MOST_LINES {
            let next =
                source.peek(count - 1, Patience::AtHand).filter(|next| row.len() + next.len() <= 1 << 20)?;
            row = row + "\n" + next;
            if next.contains('"')
                && let Some(cells) = self.splitter.split(&row)
            {
                // The quote that closes a cell ends it. One that opens a cell of a later row does not.
                let (_, after) = next.rsplit_once('"')?;
                let is_end = next.matches('"').count() % 2 == 1
                    && (after.is_empty() || after.starts_with(self.splitter.separator));
                return is_end.then(|| source.skip(count)).map(|()| cells);
            }
        }
        None
    }
}

fn is_header(line: &str, separator: char, names: &[&str], layout: &Layout) -> bool {
    let roles: Vec<_> = names.iter().map(|name| Role::of(name)).collect();
    let is_named = roles.iter().any(|role| matches!(role, Role::Position(Sureness::Named)));
    let is_word = |name: &&str| {
        !name.contains(['/', ':']) && (name.contains(char::is_alphabetic) || !name.contains(char::is_numeric))
    };
    let are_words = names
        .iter()
        .zip(&roles)
        .all(|(name, role)| is_word(name) || matches!(role, Role::OfMove { .. }) && layout.has_values());
    let has_cells = names.len() >= 16 && layout.has_cells();
    // `Openings, by popularity` is a title.
    let is_prose = line.contains(", ")
        && names.iter().any(|name| name.contains(' '))
        && !layout.has_values()
        && names.len() == 2;
    let has_word = names.iter().any(|name| name.starts_with(char::is_alphabetic) && !is_sign(name));
    match separator {
        _ if !has_word && !has_cells || line.trim_start().starts_with(['{', '[', '(']) => false,
        // With only spaces between them, words are names only if all are known. `moves score` needs no table.
        ' ' => {
            is_named
                && !layout.is_position_first()
                && roles.iter().all(|role| !matches!(role, Role::Other | Role::OfMove { .. }))
        }
        // `moves,` is a table of one column that a spreadsheet has padded.
        _ if names.len() == 1 => is_named,
        _ => {
            !is_prose
                && (is_named && names.len() > 2 && !is_labelled(line)
                    || has_cells
                    || are_words && roles.iter().any(is_telling))
        }
    }
}

fn is_telling(role: &Role) -> bool {
    matches!(role, Role::Position(_) | Role::Value | Role::Plies | Role::Aside)
}
