//! CSV, TSV and their kin: telling a header, and splitting the rows below it.

use std::{io::Read, sync::Arc};

use super::{
    header::{Naming, Role},
    layout::{Field, Layout},
    lines::content,
    source::Source,
};
use crate::{
    reader::{
        Carried, Entry, Fault, InputFormat, ReadErrorKind, Reader,
        forms::{GridLine, is_labelled, is_sign},
    },
    sys::text::{Quoted, tidy},
};

/// A quote that is not closed within this many bytes never is.
const MOST_ROW_BYTES: usize = 1 << 20;

/// Splits rows that come one at a time. The lines are read elsewhere, since a file may hold more than a table.
struct Splitter {
    csv: csv_core::Reader,
    separator: char,
}

impl Splitter {
    fn new(separator: char) -> Self {
        Self { csv: csv_core::ReaderBuilder::new().delimiter(separator as u8).build(), separator }
    }

    /// The cells of a row, or `None` if it ends within quotes.
    fn split(&mut self, row: &str) -> Option<Vec<String>> {
        let row = match self.separator {
            ' ' => return Some(row.split_whitespace().map(str::to_owned).collect()),
            '|' => row.trim().trim_matches('|'),
            _ => row,
        };
        let (mut text, mut ends) = (vec![0; row.len() + 1], vec![0; row.matches(self.separator).count() + 2]);
        self.csv.reset();
        let (result, _, _, count) =
            self.csv.read_record(&[row.as_bytes(), b"\n"].concat(), &mut text, &mut ends[1..]);
        let cell = |ends: &[usize]| unquoted(&String::from_utf8_lossy(&text[ends[0]..ends[1]])).to_owned();
        (result == csv_core::ReadRecordResult::Record || row.is_empty())
            .then(|| ends[..=count].windows(2).map(cell).collect())
    }
}

/// Quotes after a space are no quotes to a CSV parser, but they are to whoever typed them.
fn unquoted(cell: &str) -> &str {
    let trimmed = cell.trim_matches([' ', '\u{A0}']);
    let inner = trimmed.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
    inner.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
}

pub struct Table {
    splitter: Splitter,
    layout: Layout,
}

impl Table {
    /// The table that starts with `line`, if that is a header.
    pub fn with_header(line: &str, reader: &Reader) -> Result<Option<Self>, Fault> {
        let is_comment =
            line.trim_start().starts_with('#') && !line.trim_start()[1..].starts_with([',', ';', '\t']);
        let line = line.split(" #").next().filter(|_| !is_comment).unwrap_or_default();
        let declared = reader.declared;
        let is_named = |name: &String| match declared.position_column {
            Some(wanted) => name.eq_ignore_ascii_case(wanted),
            None => Role::of(name) == Role::Position(Naming::Named),
        };
        let is_declared = declared.position_column.is_some() || declared.format == InputFormat::Table;
        let has = |mark| line.split('"').step_by(2).any(|part| part.contains(mark));
        // A name may hold another separator, as `time (m;s)` does. Of equals, the last in this list counts.
        let mut marks: Vec<_> = ['|', ',', ';', '\t'].into_iter().filter(|&mark| has(mark)).collect();
        if marks.is_empty() {
            marks.extend(is_declared.then_some('\t').into_iter().chain(has(' ').then_some(' ')));
        }
        let splits = marks.into_iter().filter_map(|mark| {
            let mut splitter = Splitter::new(mark);
            let mut names: Vec<_> = splitter.split(line)?.iter().map(|name| tidy(name)).collect();
            names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
            Some((names.iter().any(is_named), splitter, names))
        });
        let best = splits.max_by_key(|(has_name, _, names)| (*has_name, names.len()));
        let Some((has_name, splitter, names)) = best else { return Ok(None) };
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let layout = match Layout::new(&names, reader) {
            Err(_) if !has_name && declared.format != InputFormat::Table => return Ok(None),
            layout => layout?,
        };
        let is_header = is_declared || is_header(line, splitter.separator, &names, &layout);
        Ok(is_header.then_some(Self { splitter, layout }))
    }

    /// Whether the header names the position in so many words, which a title or a faulty row does not.
    pub fn is_named(&self) -> bool {
        self.layout.names.iter().any(|name| Role::of(name) == Role::Position(Naming::Named))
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
        self.layout.carried_names().map(|name| Carried::text(name, "")).collect()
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
            let fields = cells.into_iter().map(|text| Field { text, is_json: false });
            self.layout.entry(reader, line, fields.collect())
        };
        let loose = (is_plain && entry.reading.is_err()).then(|| self.loose_row(reader, line, first));
        Some(loose.filter(|loose| loose.reading.is_ok()).unwrap_or(entry))
    }

    /// Rows that were typed below a header may be as loose as lines without one.
    fn loose_row(&self, reader: &Reader, line: u64, row: &str) -> Entry {
        let mut parts: Vec<_> = content(row).split('"').map(String::from).collect();
        parts.iter_mut().step_by(2).for_each(|part| *part = part.replace(self.splitter.separator, "\t"));
        let text = parts.join("\"");
        let reader = if self.layout.has_values() { reader.expecting_values() } else { *reader };
        let mut entry = reader.line(line, text.trim(), None);
        let first_cell = text.split('\t').next().unwrap_or_default();
        if entry.input.len() > first_cell.len() {
            let warning = format!("the cells of the row are read together, as {}", Quoted::new(&entry.input));
            entry.reading = entry.reading.map(|reading| reading.warn(ReadErrorKind::Other, warning));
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
        for count in 1.. {
            let next = source.peek(count - 1).filter(|next| row.len() + next.len() <= MOST_ROW_BYTES)?;
            row = row + "\n" + next;
            if next.matches('"').count() % 2 == 1 {
                // The quote that closes a cell ends it. One that opens a cell of a later row does not.
                let (_, after) = next.rsplit_once('"')?;
                let is_end = after.is_empty() || after.starts_with(self.splitter.separator);
                return self.splitter.split(&row).filter(|_| is_end).inspect(|_| source.skip(count));
            }
        }
        None
    }
}

fn is_header(line: &str, separator: char, names: &[&str], layout: &Layout) -> bool {
    let roles: Vec<_> = names.iter().map(|name| Role::of(name)).collect();
    let is_named = roles.iter().any(|role| matches!(role, Role::Position(Naming::Named)));
    let is_word = |name: &&str| {
        !name.contains(['/', ':']) && (name.contains(char::is_alphabetic) || !name.contains(char::is_numeric))
    };
    let is_name = |(name, role): (_, &Role)| is_word(name) || role.mv(0).is_some() && layout.has_values();
    let is_telling =
        |role: &Role| matches!(role, Role::Position(_) | Role::Value | Role::Plies | Role::Aside);
    let are_names = names.iter().zip(&roles).all(is_name) && roles.iter().any(is_telling);
    let has_cells = names.len() >= 16 && layout.has_cells();
    // `Openings, by popularity` is a title.
    let is_prose =
        names.len() == 2 && line.contains(", ") && names.concat().contains(' ') && !layout.has_values();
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
        _ => !is_prose && (is_named && names.len() > 2 && !is_labelled(line) || has_cells || are_names),
    }
}
