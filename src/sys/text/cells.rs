//! Splitting rows of CSV that come one at a time, since a file may hold more than a table.

use std::{collections::HashSet, io::Read, sync::Arc};

use super::{MAX_LINE_BYTES, Source, without_formula_guard};

pub struct Splitter {
    csv: csv_core::Reader,
    /// A space stands for any white space, and `|` may also frame the row.
    pub separator: char,
}

impl Splitter {
    pub fn new(separator: char) -> Self {
        Self { csv: csv_core::ReaderBuilder::new().delimiter(separator as u8).build(), separator }
    }

    /// The cells of the row that starts with `first`, which may go on within quotes. `None` if those never close.
    pub fn row(
        &mut self,
        first: &str,
        columns: usize,
        source: &mut Source<impl Read>,
    ) -> Option<Vec<String>> {
        let fits = |cells: &Vec<String>| cells.iter().skip(columns).all(String::is_empty);
        match self.split(first) {
            Some(cells) if fits(&cells) => return Some(cells),
            Some(cells) => {
                // Quotes that follow a space may hold the separator, and so may a comment.
                let tight =
                    first.replace(&format!("{} \"", self.separator), &format!("{}\"", self.separator));
                let repairs = [tight.as_str(), tight.split(" #").next().unwrap_or_default()];
                return repairs.into_iter().find_map(|row| self.split(row).filter(fits)).or(Some(cells));
            }
            None => {}
        }
        let mut row = first.to_owned();
        for count in 1.. {
            let next = source.peek(count - 1).filter(|next| row.len() + next.len() <= MAX_LINE_BYTES)?;
            row = row + "\n" + next;
            if next.matches('"').count() % 2 == 1 {
                // The quote that closes a cell ends it. One that opens a cell of a later row does not.
                let (_, after) = next.rsplit_once('"')?;
                let is_end = after.is_empty() || after.starts_with(self.separator);
                return self.split(&row).filter(|_| is_end).inspect(|_| source.skip(count));
            }
        }
        None
    }

    /// The cells of a whole row, or `None` if it ends within quotes.
    pub fn split(&mut self, row: &str) -> Option<Vec<String>> {
        let row = match self.separator {
            ' ' => return Some(row.split_whitespace().map(str::to_owned).collect()),
            '|' => row.trim().trim_matches('|'),
            _ => row,
        };
        let (mut text, mut ends) = (vec![0; row.len() + 1], vec![0; row.matches(self.separator).count() + 2]);
        self.csv.reset();
        let (result, _, _, count) =
            self.csv.read_record(&[row.as_bytes(), b"\n"].concat(), &mut text, &mut ends[1..]);
        let cell =
            |ends: &[usize]| trimmed_cell(&String::from_utf8_lossy(&text[ends[0]..ends[1]])).to_owned();
        (result == csv_core::ReadRecordResult::Record || row.is_empty())
            .then(|| ends[..=count].windows(2).map(cell).collect())
    }
}

/// Quotes after a space are no quotes to a CSV parser, but they are to whoever typed them.
fn trimmed_cell(cell: &str) -> &str {
    let trimmed = cell.trim_matches([' ', '\u{A0}']);
    let inner = trimmed.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
    inner.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
}

/// A header's names, with one for each column that has none or shares one.
pub fn distinct_names(names: &[&str]) -> Vec<Arc<str>> {
    let mut taken = HashSet::new();
    let name = |(index, name): (usize, &&str)| {
        let mut name = without_formula_guard(name).to_owned();
        name.extend(name.is_empty().then(|| format!("column_{}", index + 1)));
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", index + 1);
        }
        name.into()
    };
    names.iter().enumerate().map(name).collect()
}
