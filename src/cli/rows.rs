//! The formats of the batch commands, and rows in two of them.

use std::io::{self, Write};

use crate::sys::text::{printable, with_formula_guard};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Tsv,
    Jsonl,
}

/// Rows of CSV or TSV, each of which is passed on at once.
pub struct Rows<W: Write>(csv::Writer<W>);

impl<W: Write> Rows<W> {
    /// Gives `out` back if the format is another.
    pub fn new(format: Format, out: W) -> Result<Self, W> {
        let delimiter = match format {
            Format::Csv => b',',
            Format::Tsv => b'\t',
            Format::Text | Format::Jsonl => return Err(out),
        };
        Ok(Self(csv::WriterBuilder::new().delimiter(delimiter).from_writer(out)))
    }

    /// No cell comes out as a formula that a spreadsheet would run, or as a code that a terminal would.
    pub fn write(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let written = cells.into_iter().try_for_each(|cell| {
            self.0.write_field(with_formula_guard(&printable(cell.as_ref())).as_bytes())
        });
        written.and_then(|()| self.0.write_record(None::<&[u8]>)).map_err(|error| {
            match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            }
        })?;
        self.0.flush()
    }
}
