//! CSV, TSV and their kin: telling a header, and reading the rows below it.

use std::{io::Read, sync::Arc};

use super::{columns::Role, layout::Layout, lines::content};
use crate::{
    game::Move,
    reader::{
        Carried, Entry, InputFormat, ReadFault, Reader,
        forms::{is_labelled, is_rule, without_label},
    },
    sys::text::{Source, Splitter, tidy},
};

pub struct Table {
    splitter: Splitter,
    layout: Layout,
}

impl Table {
    /// The table that starts with `line`, if that is a header.
    pub fn with_header(line: &str, reader: &Reader) -> Result<Option<Self>, ReadFault> {
        let (line, declared) = (line.split(" #").next().unwrap_or(line), reader.declared);
        if line.trim_start().starts_with(['{', '[']) || is_labelled(line) {
            return Ok(None);
        }
        let is_named = |name: &String| match declared.position_column {
            Some(wanted) => name.eq_ignore_ascii_case(wanted),
            None => Role::of(name).is_position(),
        };
        let is_declared = declared.position_column.is_some() || declared.format == InputFormat::Table;
        let has = |mark| line.split('"').step_by(2).any(|part| part.contains(mark));
        // A name may hold another separator, as `time (m;s)` does. Of equals, the last in this list counts.
        let mut marks: Vec<_> = ['|', ',', ';', '\t'].into_iter().filter(|&mark| has(mark)).collect();
        if marks.is_empty() {
            // `Moves played` is one name, and `moves score` two.
            marks = if without_label(&format!("{line}:")).is_empty() { vec!['\t'] } else { vec!['\t', ' '] };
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
        let table = match Layout::new(&names, reader) {
            Err(_) if !has_name && declared.format != InputFormat::Table => return Ok(None),
            layout => Self { splitter, layout: layout? },
        };
        Ok(Some(table).filter(|table| is_declared || table.is_header(line, &names, reader)))
    }

    /// A header names columns, and holds no position itself.
    fn is_header(&self, line: &str, names: &[&str], reader: &Reader) -> bool {
        let Layout { roles, cells, positions, values, .. } = &self.layout;
        let is_known = |role: &Role| !matches!(role, Role::Other | Role::OfMove(_));
        if self.splitter.separator == ' ' || names.len() == 1 {
            // Without separators, words are names only if all are known.
            let is_plain = line.chars().all(|c| c.is_alphabetic() || " \t_\",;\u{A0}".contains(c));
            return is_plain && self.is_named() && roles.iter().all(is_known);
        }
        // Columns for moves come in order, unlike the moves of `Opening,4,4,5`.
        let moves = Vec::from_iter(names.iter().filter_map(|name| name.parse::<Move>().ok()));
        let is_game = moves.len() > 2 && !moves.is_sorted_by(|left, right| left < right);
        let is_position =
            |name: &&str| reader.position(name).is_ok_and(|found| found.game.position().discs() > 2);
        let is_data = |name: &&str| match names.len() {
            2 => name.starts_with(char::is_numeric) || is_position(name),
            _ => name.contains(char::is_numeric) && is_position(name),
        };
        let is_name = match positions.first().map(|&index| (names[index], roles[index])) {
            Some((_, Role::Position)) => true,
            // `Opening 12` and `Openings, by popularity` are titles.
            Some((name, _)) => {
                let is_prose = line.contains(", ") && names.concat().contains(' ') && values.is_empty();
                !(is_prose || name.contains(':') || name.ends_with(char::is_numeric))
            }
            None => {
                names.iter().zip(roles).any(|(name, role)| name.len() > 1 && is_known(role))
                    && !line.contains(char::is_numeric)
            }
        };
        cells.is_some() || is_name && !is_game && !names.iter().any(is_data)
    }

    /// Whether the header names the position's column. Below any other, each row is an error.
    pub fn is_named(&self) -> bool {
        self.layout.cells.is_some() || !self.layout.positions.is_empty()
    }

    /// For a header such as `moves` or `moves score`, whose rows are lines of a list, what stands before their values.
    pub fn as_list(&self) -> Option<Option<char>> {
        let (Layout { names, positions, carried, .. }, mark) = (&self.layout, self.splitter.separator);
        let is_list = *positions == [0] && carried.is_empty() && (names.len() == 1 || mark == ' ');
        is_list.then_some((names.len() > 1).then_some(mark))
    }

    /// Whether this header starts a joined file. A faulty row may hold a word such as `opening` too.
    pub fn may_follow(&self, old: Option<&Self>) -> bool {
        let is_known = |(name, role): (&Arc<str>, &Role)| {
            old.is_none_or(|old| old.layout.names.contains(name)) || *role != Role::Other && name.len() > 1
        };
        self.is_named() && self.layout.names.iter().zip(&self.layout.roles).all(is_known)
    }

    /// Whether a line that starts with `#` is a row, whose first cell is a number such as `#12`, and no comment.
    pub fn has_row_at(&self, line: &str) -> bool {
        let first_cell = line.split_once(self.splitter.separator).map_or("", |(first, _)| first);
        self.layout.positions.first() != Some(&0) && first_cell.len() > 1 && !first_cell.contains(' ')
    }

    /// The entry of the row that starts with `text`; `None` for an empty row, or the rule of a Markdown table.
    pub fn row(
        &mut self,
        reader: &Reader,
        line: u64,
        text: &str,
        rest: &mut Source<impl Read>,
    ) -> Option<Entry> {
        let (Layout { names, carried, .. }, separator) = (&self.layout, self.splitter.separator);
        // A table's writer takes its columns from the first row, so a damaged one has them too.
        let blank = |&index: &usize| Carried::text(Arc::clone(&names[index]), "");
        let refuse = |fault| Entry {
            carried: carried.iter().map(blank).collect(),
            ..Entry::new(line, text, Err(fault))
        };
        // Only a cell that is carried along can hold a `#`.
        let text = if carried.is_empty() && text.contains(" #") { &content(text) } else { text };
        let Some(mut cells) = self.splitter.row(text, names.len(), rest) else {
            return Some(refuse(ReadFault::OpenQuote));
        };
        let used = cells.iter().rposition(|cell| !cell.is_empty())? + 1;
        if separator == '|' && is_rule(text.trim()) && cells.iter().all(|cell| !cell.is_empty()) {
            return None;
        } else if used > names.len() {
            return Some(refuse(ReadFault::ExtraCells(used, names.len(), separator)));
        }
        cells.resize(names.len(), String::new());
        let cell = |(name, text)| Carried { name: Arc::clone(name), text, is_json: false };
        Some(self.layout.entry(reader, line, names.iter().zip(cells).map(cell).collect()))
    }
}
