//! The walk through a file, which hands each line to the parser of its format.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{
    blocks::bracketed,
    json::Objects,
    lines::{content, has_blank_cells, is_prose},
    table::Table,
};
use crate::{
    reader::{
        Entry, InputFormat, ReadError, ReadFault, Reader, Reading,
        forms::{GridLine, named_side},
    },
    sys::text::{Line, Quoted, Source, is_binary, is_error_value},
};

/// A header may have this many lines of title above it.
const MOST_TITLES: usize = 40;

/// The positions of a stream, read as they are asked for and in bounded memory.
///
/// Every line belongs to an [`Entry`], which may be an error, unless it is blank, a comment, a header, or the title of a
/// header or a grid. Text without any position gives one error.
pub struct Entries<R> {
    source: Source<R>,
    walk: Walk,
}

#[derive(Default)]
struct Walk {
    reader: Reader,
    /// Without one, the file is a list of positions.
    table: Option<Box<Table>>,
    objects: Objects,
    /// What stands between a position and its value in a list.
    separator: Option<char>,
    /// The errors of lines that are titles if a header or a grid follows.
    titles: Vec<Entry>,
    ready: VecDeque<Entry>,
    /// The first line with any text.
    start: Option<u64>,
    /// The columns of the last grid. A line as wide starts another, though it could be moves.
    grid_width: Option<usize>,
    /// The last line that was read as moves, after the number of the line below it.
    last_moves: (u64, String),
    has_begun: bool,
    has_ended: bool,
}

impl Reader {
    /// The positions of a file or a stream, however it was saved.
    pub fn entries<R: Read>(&self, source: R) -> Entries<R> {
        Entries { source: Source::new(source), walk: Walk { reader: *self, ..Walk::default() } }
    }

    /// The one position of a text, which may have several lines.
    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        let mut entries = self.entries(text.as_bytes());
        // Nobody waits for an answer before the text has ended, so any line may start a grid.
        entries.walk.reader.declared.format = InputFormat::Grids;
        let mut entries = entries.flatten();
        let first = entries.next().ok_or(ReadFault::Nothing)?.reading?;
        entries.next().map_or(Ok(first), |next| next.reading.and(Err(ReadFault::Several(next.line).into())))
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { source, walk } = self;
        while walk.ready.is_empty() && !walk.has_ended {
            match source.next() {
                Some(Err(error)) => return Some(Err(error)),
                Some(Ok(Line { number, text: Err(long) })) => {
                    walk.give(Entry::new(number, &long.first_word.clone(), Err(long.into())));
                }
                Some(Ok(Line { number, text: Ok(text) })) => {
                    walk.take(number, &text, source).unwrap_or_else(|fault| walk.end(Some(number), fault));
                }
                None => {
                    let line = walk.start.filter(|_| !walk.has_begun && walk.titles.is_empty());
                    walk.end(line, walk.missing_header().unwrap_or(ReadFault::Nothing));
                }
            }
        }
        walk.ready.pop_front().map(Ok)
    }
}

impl Walk {
    /// Passes an entry on, after the errors that have turned out to be no titles.
    fn give(&mut self, mut entry: Entry) {
        entry.expected.retain(|_| self.reader.declared.expected_column != Some("none"));
        self.ready.extend(self.titles.drain(..).chain([entry]));
        self.has_begun = true;
    }

    /// Ends the file, with an error if that has a line.
    fn end(&mut self, line: Option<u64>, fault: ReadFault) {
        self.ready.extend(self.titles.drain(..).chain(line.map(|line| Entry::new(line, "", Err(fault)))));
        self.has_ended = true;
    }

    /// What is wrong if no header comes, where the user has said that there is one.
    fn missing_header(&self) -> Option<ReadFault> {
        let declared = Some(self.reader.declared).filter(|_| self.table.is_none())?;
        let column = declared.position_column.or(declared.expected_column.filter(|&name| name != "none"));
        let fault = column.map(|name| ReadFault::NoSuchColumn(Quoted::new(name)));
        fault.or((declared.format == InputFormat::Table).then_some(ReadFault::NoColumn))
    }

    /// An error ends the file.
    fn take(&mut self, number: u64, line: &str, rest: &mut Source<impl Read>) -> Result<(), ReadFault> {
        let (reader, text) = (self.reader, line.trim());
        let starts_with = |marks: &[&str]| marks.iter().any(|mark| text.starts_with(mark));
        // `#,moves` is a header, and in a table `#12` may be an id.
        let is_header = starts_with(&["#,", "#;", "#\t"]) && Table::with_header(line, &reader)?.is_some();
        let is_cell =
            || is_error_value(text) || self.table.as_ref().is_some_and(|table| table.has_row_at(text));
        if reader.declared.format == InputFormat::Lines {
            let entry = match text.starts_with('{') {
                true => self.objects.entry(&reader, number, text),
                false => Some(reader.line(number, &content(line), &mut None)),
            };
            self.give(entry.unwrap_or_else(|| Entry::new(number, line, Err(ReadFault::Nothing))));
            return Ok(());
        } else if number == 1 && is_binary(text) {
            return Err(ReadFault::Binary);
        } else if text.is_empty() || starts_with(&["#", "```", "sep="]) && !is_header && !is_cell() {
            return Ok(());
        }
        let titles = number - *self.start.get_or_insert(number);
        if let Some(fault) = self.missing_header().filter(|_| !text.starts_with('{')) {
            return if self.adopt_header(line)? || titles < MOST_TITLES as u64 { Ok(()) } else { Err(fault) };
        }
        let entry = match &mut self.table {
            _ if is_header => return self.adopt_header(line).map(drop),
            Some(table) => table.row(&reader, number, line, rest),
            None => self.listed(number, line, rest),
        };
        match entry {
            Some(entry) if entry.reading.is_ok() => self.give(entry),
            Some(_) if self.adopt_header(line)? => {}
            Some(entry) if self.may_be_title(line) => self.titles.push(entry),
            Some(entry) => self.give(entry),
            None => {}
        }
        Ok(())
    }

    /// The position that starts with `line` in a list. Its first line alone says what kind it is.
    fn listed(&mut self, number: u64, line: &str, rest: &mut Source<impl Read>) -> Option<Entry> {
        let text = Some(content(line)).filter(|text| text.contains(|mark| !",;\t\"".contains(mark)))?;
        let whole = match bracketed(&text, self.reader.declared.format == InputFormat::Json, rest) {
            _ if has_blank_cells(line) => return Some(Entry::new(number, &text, Err(ReadFault::BlankCells))),
            Err(fault) => return Some(Entry::new(number, &text, Err(fault))),
            Ok(whole) if whole.starts_with('{') => return self.objects.entry(&self.reader, number, &whole),
            Ok(whole) => self.reader.numbered(whole, rest),
        };
        // The title of a board may say whose turn it is.
        let side = self.titles.last().and_then(|title| named_side(&self.reader.translated(&title.input)));
        let reader = self.reader.turn(side.or(self.reader.turn));
        self.titles.pop_if(|_| whole.contains("[["));
        let entry = reader.line(number, &whole, &mut self.separator);
        if whole == text
            && self.may_start_grid(&text, &entry)
            && let Some(grid) = reader.grid_from(number, &text, rest)
        {
            self.titles.pop();
            return Some(self.checked_grid(grid));
        }
        self.last_moves = (if entry.reading.is_ok() { number + 1 } else { 0 }, text);
        Some(entry)
    }

    /// A line that is a position is answered at once, unless something shows that it belongs to a grid.
    fn may_start_grid(&self, text: &str, entry: &Entry) -> bool {
        let (declared, line) = (self.reader.declared, || GridLine::of(text));
        (entry.reading.is_err() || !self.titles.is_empty())
            || (declared.format == InputFormat::Grids || declared.symbols.is_some())
            || self.grid_width.is_some() && self.grid_width == line().and_then(|line| line.width())
            || !self.has_begun && text.parse::<u64>().is_err() && matches!(line(), Some(GridLine::Ruler(_)))
    }

    /// Refuses a grid if the line above it has been answered as moves, though it fits the grid.
    fn checked_grid(&mut self, grid: Entry) -> Entry {
        let (below, text) = std::mem::take(&mut self.last_moves);
        let Ok(reading) = &grid.reading else { return grid };
        self.grid_width = Some(reading.game.size().columns() as usize);
        let above = GridLine::of(&text).filter(|line| below == grid.line && line.width() == self.grid_width);
        let fits = above.is_some_and(|line| !line.could_be_moves() || grid.input.contains(char::is_numeric));
        if fits { Entry { reading: Err(ReadFault::RowAbove.into()), ..grid } } else { grid }
    }

    /// Starts a table, if `line` is a header. Joined files have one in the middle.
    fn adopt_header(&mut self, line: &str) -> Result<bool, ReadFault> {
        // Most lines that come here are bad positions, which need no further look.
        if self.has_begun && !line.contains(char::is_alphabetic) {
            return Ok(false);
        }
        let is_new = |new: &Table| match self.table.as_deref() {
            _ if self.reader.declared.position_column.is_some() => true,
            old if self.has_begun || old.is_some_and(Table::is_named) => new.may_follow(old),
            old => new.is_named() || old.is_none(),
        };
        let Some(table) = Table::with_header(line, &self.reader)?.filter(is_new) else { return Ok(false) };
        self.table = None;
        let list = table.as_list().filter(|_| self.missing_header().is_none());
        (self.separator, self.table) = (list.flatten(), list.is_none().then(|| table.into()));
        self.titles.clear();
        Ok(true)
    }

    /// Whether an unreadable line has to wait for what follows. Only a file's first header has several lines of title.
    fn may_be_title(&mut self, line: &str) -> bool {
        self.has_begun |= self.titles.len() == MOST_TITLES;
        if self.has_begun {
            self.ready.extend(self.titles.drain(..));
        }
        let may_be_above = self.table.as_ref().is_none_or(|table| !table.is_named() && !self.has_begun);
        may_be_above && (is_prose(&content(line)) || !self.titles.is_empty())
    }
}
