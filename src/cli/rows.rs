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

/// An output, ready for its format.
pub enum Sink<W: Write> {
    Text(W),
    Json(W),
    Cells(Box<Rows<W>>),
}

impl<W: Write> Sink<W> {
    pub fn new(format: Format, out: W) -> Self {
        let cells = |delimiter, out| {
            Self::Cells(Rows(csv::WriterBuilder::new().delimiter(delimiter).from_writer(out)).into())
        };
        match format {
            Format::Text => Self::Text(out),
            Format::Jsonl => Self::Json(out),
            Format::Csv => cells(b',', out),
            Format::Tsv => cells(b'\t', out),
        }
    }
}

/// Rows of CSV or TSV, each of which is passed on at once.
pub struct Rows<W: Write>(csv::Writer<W>);

impl<W: Write> Rows<W> {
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
