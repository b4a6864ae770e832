//! The walk through a file, which hands each line to the parser of its format.

use std::io::{self, Read};

use super::{
    blocks,
    header::{is_among, is_title},
    json::Objects,
    lines::{content, evident_separator, has_blank_cells},
    source::Source,
    table::Table,
};
use crate::{
    reader::{
        Entry, Fault, InputFormat, ReadError, ReadErrorKind, Reader, Reading,
        forms::{GridLine, is_labelled, is_link, is_ruler},
    },
    sys::text::{Line, Quoted, is_error_value},
};

/// How far down a header is looked for below a title, and a value that is no move below a line such as `4453,2`.
const LOOK_AHEAD: usize = 40;

/// The positions of a stream, read as they are asked for and in bounded memory.
///
/// Every position gives an [`Entry`], also one that cannot be read. Headers, titles, comments and empty rows give none.
pub struct Entries<R> {
    reader: Reader,
    source: Source<R>,
    /// Without one, the file is a list of positions.
    table: Option<Box<Table>>,
    objects: Objects,
    /// What stands between a position and its value in a list.
    separator: Option<char>,
    has_sought_values: bool,
    /// The columns of the last grid. A line as wide starts another, though it could be moves.
    grid_width: Option<usize>,
    /// The last line that was read as moves, after the number of the line below it.
    last_moves: (u64, String),
    /// Whether the text is one position, whose writer waits for no answer before its end.
    is_one_position: bool,
    has_begun: bool,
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
            has_sought_values: false,
            grid_width: None,
            last_moves: Default::default(),
            is_one_position: false,
            has_begun: false,
            has_ended: false,
        }
    }

    /// The one position of a text, which may have several lines.
    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        let mut entries = Entries { is_one_position: true, ..self.entries(text.as_bytes()) }.flatten();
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
                Ok(Line { number, text: Err(long) }) => {
                    Some(Entry::new(number, &long.first_word.clone(), Err(long.into())))
                }
                Ok(Line { number, text: Ok(text) }) => self.entry(number, &text).unwrap_or_else(|fault| {
                    self.has_ended = true;
                    Some(Entry::new(number, "", Err(fault)))
                }),
            };
            let Some(mut entry) = entry else { continue };
            // A table's writer takes its columns from the first row, which may be too damaged to show them.
            if let Some(table) = self.table.as_ref().filter(|_| entry.carried.is_empty()) {
                entry.carried = table.blanks();
            }
            if self.reader.declared.expected_column == Some("none") {
                entry.expected.clear();
            }
            self.has_begun = true;
            return Some(Ok(entry));
        }
        None
    }
}

impl<R: Read> Entries<R> {
    /// An error ends the file.
    fn entry(&mut self, number: u64, line: &str) -> Result<Option<Entry>, Fault> {
        let (declared, start) = (self.reader.declared, line.trim_start());
        if declared.format == InputFormat::Lines {
            let entry = match start.starts_with('{') {
                true => self.objects.entry(&self.reader, number, line.trim()),
                false => Some(self.reader.line(number, &content(line), None)),
            };
            return Ok(entry.or_else(|| Some(Entry::new(number, line, Err(Fault::Nothing)))));
        }
        let binary = ["PK\u{3}\u{4}", "\u{1F}\u{FFFD}", "\u{FFFD}NUMPY", "PAR1"];
        if number == 1 && (line.contains('\0') || binary.iter().any(|mark| line.starts_with(mark))) {
            return Err(Fault::Binary);
        }
        // In a table, `#12` may be an id.
        let is_cell =
            || is_error_value(start) || self.table.as_ref().is_some_and(|table| table.has_row_at(start));
        let is_remark =
            start.starts_with('#') && !is_cell() || start.starts_with("```") || start.starts_with("sep=");
        if start.is_empty() || is_remark {
            return self.adopt_header(line).map(|_| None);
        }
        let column = declared.position_column.or(declared.expected_column.filter(|&name| name != "none"));
        let needs_header = column.is_some() || declared.format == InputFormat::Table;
        if needs_header && self.table.is_none() && !start.starts_with('{') {
            let has_header = self.adopt_header(line)? || self.skip_to_header();
            let fault = column.map_or(Fault::NoColumn, |name| Fault::NoSuchColumn(Quoted::new(name)));
            return if has_header { Ok(None) } else { Err(fault) };
        }
        // `moves 1 2 3 4 5 6 7` heads a value for each move, though it also reads as seven moves.
        let is_ruled = |(name, rest)| is_among(name, "moves") && is_ruler(rest);
        if !self.has_begun && line.split_once(['\t', ' ']).is_some_and(is_ruled) {
            return self.adopt_header(line).map(|_| None);
        }
        let entry = match &mut self.table {
            Some(table) => table.row(&self.reader, number, line, &mut self.source),
            None => self.listed(number, line),
        };
        let is_unreadable = entry.as_ref().is_some_and(|entry| entry.reading.is_err());
        let is_no_position =
            is_unreadable && (self.adopt_header(line)? || !self.has_begun && self.is_above_positions(line));
        Ok(entry.filter(|_| !is_no_position))
    }

    /// The position that starts with `line` in a list. Its first line alone says what kind it is.
    fn listed(&mut self, number: u64, line: &str) -> Option<Entry> {
        let (reader, text, format) = (self.reader, content(line), self.reader.declared.format);
        if text.chars().all(|mark| ",;\t\"".contains(mark)) || blocks::is_caption(&text, &mut self.source) {
            return None;
        }
        if has_blank_cells(line, reader.rules.size().columns() as usize) {
            return Some(Entry::new(number, &text, Err(Fault::BlankCells)));
        }
        let whole = blocks::bracketed(&text, format == InputFormat::Json, &mut self.source);
        if text.starts_with('{') {
            return self.objects.entry(&reader, number, whole.as_deref().unwrap_or(line.trim()));
        }
        let may_wait = self.is_one_position || format == InputFormat::Numbered;
        if let Some(whole) = whole.or_else(|| blocks::numbered(&text, may_wait, &mut self.source)) {
            return Some(Entry::new(number, &whole, reader.position(&whole)));
        }
        if !self.has_sought_values && self.separator.is_none() && reader.may_end_in_value(&text) {
            self.has_sought_values = true;
            let mut ahead = (0..LOOK_AHEAD).map_while(|index| self.source.peek(index).map(content));
            self.separator = ahead.find_map(|line| evident_separator(&line));
        }
        self.separator = self.separator.or_else(|| evident_separator(&text));
        let entry = reader.line(number, &text, self.separator);
        if self.may_start_grid(&text, &entry)
            && let Some(grid) = reader.grid_from(number, &text, entry.reading.is_ok(), &mut self.source)
        {
            return Some(self.checked_grid(grid));
        }
        self.last_moves = (if entry.reading.is_ok() { number + 1 } else { 0 }, text);
        Some(entry)
    }

    /// A line that is a position is answered at once, unless something shows that it belongs to a grid.
    fn may_start_grid(&self, text: &str, entry: &Entry) -> bool {
        let declared = self.reader.declared;
        let width = || GridLine::of(text).and_then(|line| line.width());
        entry.reading.is_err()
            || self.is_one_position
            || declared.format == InputFormat::Grids
            || declared.symbols.is_some()
            || entry.expected.is_empty() && (text.contains("--") || text.contains("- -"))
            || self.grid_width.is_some() && self.grid_width == width()
            || !self.has_begun && text.parse::<u64>().is_err() && is_ruler(text)
    }

    /// Points out that the line above a grid has been answered as moves, though it fits the grid.
    fn checked_grid(&mut self, grid: Entry) -> Entry {
        let (below, text) = std::mem::take(&mut self.last_moves);
        let Ok(reading) = grid.reading else { return grid };
        self.grid_width = Some(reading.game.size().columns() as usize);
        let fits = below == grid.line && GridLine::of(&text).and_then(|line| line.width()) == self.grid_width;
        let warning = "the line above this board was read as moves, though it could be a part of the board";
        Entry { reading: Ok(if fits { reading.warn(ReadErrorKind::Grid, warning) } else { reading }), ..grid }
    }

    /// Starts a table, if `line` is a header. Joined files have one in the middle.
    fn adopt_header(&mut self, line: &str) -> Result<bool, Fault> {
        let is_declared = self.reader.declared.position_column.is_some();
        // Most lines that come here are bad positions, which need no further look.
        if !is_declared
            && self.has_begun
            && !line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2)
        {
            return Ok(false);
        }
        let is_new = |new: &Table| match &self.table {
            _ if is_declared => true,
            Some(old) if old.is_named() => new.may_follow(old),
            Some(_) => new.is_named(),
            None => new.is_named() || !self.has_begun,
        };
        let table = Table::with_header(line, &self.reader)?.filter(is_new);
        Ok(table.map(|table| self.table = Some(Box::new(table))).is_some())
    }

    /// Whether an unreadable line before the first position is a title, or the header of a list.
    fn is_above_positions(&mut self, line: &str) -> bool {
        let text = content(line);
        let is_position = is_labelled(&text) || is_link(&text) || text.starts_with(['{', '[']);
        if is_position || self.table.as_ref().is_some_and(|table| table.is_named()) {
            return false;
        }
        if self.table.is_none() && is_title(&text) {
            let has_values = text.split_whitespace().skip(1).any(|word| is_among(word, "score value plies"));
            self.separator = has_values.then_some(' ').or(self.separator);
            return true;
        }
        // A mistyped position, such as `48` or `hello`, gets its error at once.
        let is_word = |word: &str| word.chars().count() > 2 && word.chars().all(char::is_alphabetic);
        let is_prose =
            text.contains([' ', ',', ';', '\t']) && text.split([' ', ',', ';', '\t', ':']).any(is_word);
        (is_prose || text.trim_start_matches('"').starts_with(char::is_uppercase) || text.starts_with("20"))
            && self.skip_to_header()
    }

    /// Drops the lines above a header, if one comes before any position does.
    fn skip_to_header(&mut self) -> bool {
        let is_declared = self.reader.declared.position_column.is_some();
        for index in 0..LOOK_AHEAD {
            let Some(line) = self.source.peek(index) else { break };
            let text = content(line);
            let is_header = Table::with_header(line, &self.reader)
                .map_or(true, |table| table.is_some_and(|table| is_declared || table.is_named()));
            if is_header || !is_declared && is_among(text.trim_matches('"'), "moves position fen opening") {
                self.source.skip(index);
                self.table = None;
                return true;
            }
            let is_block = text.starts_with(['{', '['])
                || GridLine::of(&text).is_some_and(|line| line.cells().is_some());
            if is_block || self.reader.line(0, &text, None).reading.is_ok() {
                break;
            }
        }
        false
    }
}
