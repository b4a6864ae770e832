//! The walk through a file, which hands each line to what it is part of.

use std::io::{self, Read};

use super::{
    blocks,
    header::{is_title, mentions_position},
    line::{content, evident_separator, has_blank_cells, looks_like_row},
    object::Objects,
    source::{Patience, Source},
    table::Table,
};
use crate::{
    reader::{
        entry::{Carried, Entry, Reading},
        error::{Fault, ReadError},
        forms::{GridLine, is_labelled},
        settings::Reader,
    },
    text::{Line, is_error_value},
};

/// How far down a header, or a line that shows the file to have values, is looked for.
const LOOK_AHEAD: usize = 40;

/// The positions of a stream, read as they are asked for and in bounded memory.
///
/// Every position gives an [`Entry`], also one that cannot be read. Headers, titles, comments and empty rows give none.
pub struct Entries<R> {
    reader: Reader,
    source: Source<R>,
    table: Option<Box<Table>>,
    objects: Objects,
    /// What stands between a position and its value, in a file with no header that says so.
    separator: Option<char>,
    has_begun: bool,
    is_after_grid: bool,
    has_ended: bool,
}

impl Reader {
    /// The positions of a file or a stream, however it was saved.
    pub fn entries<R: Read>(&self, source: R) -> Entries<R> {
        Entries {
            reader: *self,
            source: Source::new(source),
            table: None,
            objects: Objects::default(),
            separator: None,
            has_begun: false,
            is_after_grid: false,
            has_ended: false,
        }
    }

    /// The one position of a text, which may have several lines.
    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        let mut entries = self.entries(text.as_bytes()).flatten();
        let first = entries.next().ok_or(Fault::Nothing)?.reading?;
        entries.next().map_or(Ok(first), |second| second.reading.and(Err(Fault::Several(second.line).into())))
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            let entry = match self.source.next()? {
                Err(error) => return Some(Err(error)),
                Ok(Line { number, text: Err(too_long) }) => {
                    Some(Entry::new(number, &too_long.first_word.clone(), Err(Fault::from(too_long))))
                }
                Ok(Line { number, text: Ok(text) }) => self.entry(number, &text),
            };
            if let Some(mut entry) = entry {
                if entry.carried.is_empty()
                    && (self.table.is_some() || !self.has_begun && entry.reading.is_err())
                {
                    entry.carried = self.blanks();
                }
                self.has_begun = true;
                return Some(Ok(entry));
            }
        }
        None
    }
}

impl<R: Read> Entries<R> {
    fn entry(&mut self, number: u64, line: &str) -> Option<Entry> {
        if let Some(kind) = binary_kind(line).filter(|_| number == 1) {
            self.has_ended = true;
            return Some(Entry::new(number, "", Err(Fault::Binary(kind))));
        }
        let start = line.trim_start();
        // In a table, `#12` may be an id.
        let is_cell =
            is_error_value(start) || self.table.as_ref().is_some_and(|table| table.has_row_at(start));
        if start.is_empty() || start.starts_with('#') && !is_cell || start.starts_with("```") {
            self.is_after_grid = false;
            self.adopt_header(line);
            return None;
        }
        // It would also read as moves.
        let is_ruled = |(name, rest): (&str, &str)| {
            name.eq_ignore_ascii_case("moves") && matches!(GridLine::of(rest), Some(GridLine::Ruler(_)))
        };
        if !self.has_begun && line.split_once(['\t', ' ']).is_some_and(is_ruled) {
            self.adopt_header(line);
            return None;
        }
        let entry = match &mut self.table {
            Some(table) => table.row(&self.reader, number, line, &mut self.source)?,
            None => self.outside_table(number, line)?,
        };
        if entry.reading.is_err() && self.adopt_header(line)
            || !self.has_begun && self.is_above_positions(line, &entry)
        {
            return None;
        }
        Some(entry)
    }

    fn outside_table(&mut self, number: u64, line: &str) -> Option<Entry> {
        let (reader, text) = (self.reader, content(line));
        // The column numbers or the frame of a grid that was answered before they came.
        let is_footer = |line| {
            matches!(line, GridLine::Rule | GridLine::Status(_))
                || line == GridLine::Ruler(reader.size.columns() as usize)
        };
        self.is_after_grid &= GridLine::of(&text).is_some_and(is_footer);
        if self.is_after_grid
            || text.chars().all(|mark| ",;\t\"".contains(mark))
            || text.starts_with("sep=")
            || blocks::is_caption(&text, &mut self.source)
        {
            return None;
        }
        if has_blank_cells(line, reader.size.columns() as usize) {
            return Some(Entry::new(number, &text, Err(Fault::BlankCells)));
        }
        if let Some(entry) = reader.grid_from(number, &text, &mut self.source) {
            self.is_after_grid = !self.source.has_more();
            return Some(entry);
        }
        let whole = blocks::bracketed(&text, &mut self.source);
        if text.starts_with('{') {
            return self.objects.entry(&reader, number, whole.as_deref().unwrap_or(line.trim()));
        }
        if let Some(whole) =
            whole.or_else(|| blocks::numbered(&text, &mut self.source).filter(|whole| *whole != text))
        {
            return Some(Entry::new(number, &whole, reader.position(&whole)));
        }
        if !self.has_begun && self.separator.is_none() {
            self.separator = (0..LOOK_AHEAD)
                .find_map(|index| evident_separator(&content(self.source.peek(index, Patience::AtHand)?)));
        }
        self.separator = self.separator.or_else(|| evident_separator(&text));
        let mut entry = reader.line(number, &text, self.separator);
        if looks_like_row(&text) {
            entry.reading = entry.reading.map_err(|error| Fault::NoHeader(error).into());
        }
        Some(entry)
    }

    /// The columns of a row that is too damaged to show them, since a table's writer goes by the first row.
    fn blanks(&mut self) -> Vec<Carried> {
        if let Some(table) = &self.table {
            return table.blanks();
        }
        let object = (0..LOOK_AHEAD).find_map(|index| {
            let line = self.source.peek(index, Patience::AtHand).filter(|line| line.starts_with('{'))?;
            Objects::default().entry(&self.reader, 0, line).filter(|entry| !entry.carried.is_empty())
        });
        object.into_iter().flat_map(|entry| entry.carried).map(|cell| Carried::blank(cell.name)).collect()
    }

    /// Starts a table, if `line` is a header. Joined files have one in the middle.
    fn adopt_header(&mut self, line: &str) -> bool {
        let is_new = |new: &Table| match &self.table {
            Some(old) if old.is_named() => new.may_follow(old),
            Some(_) => new.is_named(),
            None => new.is_named() || !self.has_begun,
        };
        let table =
            (!self.has_begun || mentions_position(line)).then(|| Table::with_header(line, &self.reader));
        let table = table.flatten().filter(is_new);
        table.map(|table| self.table = Some(Box::new(table))).is_some()
    }

    /// Whether a line before the first position is a title, or the header of a plain list.
    fn is_above_positions(&mut self, line: &str, entry: &Entry) -> bool {
        let text = content(line);
        let is_word = text.starts_with(char::is_uppercase)
            && text.chars().skip(1).all(|c| !c.is_ascii_digit() && !c.is_uppercase())
            && text.len() > 2;
        if entry.reading.is_ok() && !is_word || self.table.as_ref().is_some_and(|table| table.is_named()) {
            return false;
        }
        if entry.reading.is_err() && self.table.is_none() && is_title(&text) && !is_labelled(&text) {
            if text
                .split_whitespace()
                .skip(1)
                .any(|word| ["score", "value", "plies"].iter().any(|name| name.eq_ignore_ascii_case(word)))
            {
                self.separator = Some(' ');
            }
            return true;
        }
        self.is_header_ahead()
    }

    /// Whether a header comes before any position does.
    fn is_header_ahead(&mut self) -> bool {
        for index in 0..LOOK_AHEAD {
            let Some(line) = self.source.peek(index, Patience::AtHand) else { break };
            let text = content(line);
            let is_lone_name = ["moves", "position", "fen", "opening"]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(text.trim_matches('"')));
            if is_lone_name
                || mentions_position(line)
                    && Table::with_header(line, &self.reader).is_some_and(|table| table.is_named())
            {
                self.table = None;
                return true;
            }
            if self.reader.line(0, &text, None).reading.is_ok() {
                break;
            }
        }
        false
    }
}

/// What a file is that starts with this line, if it is no text.
fn binary_kind(line: &str) -> Option<&'static str> {
    let starts = [
        ("PK\u{3}\u{4}", "a workbook or a zip archive"),
        ("\u{1F}\u{FFFD}", "a gzip archive"),
        ("\u{FFFD}NUMPY", "a numpy file"),
        ("PAR1", "a Parquet file"),
    ];
    let known = starts.iter().find(|(start, _)| line.starts_with(start)).map(|(_, kind)| *kind);
    known.or(line.contains('\0').then_some("binary data, or UTF-16 with no byte-order mark"))
}
