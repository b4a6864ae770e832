//! The formats of the batch commands, and rows in two of them.

use std::io::{self, Write};

use crate::sys::text::{printable, with_formula_guard};
use serde_json::{Map, Value};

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

    /// Writes the names of the columns, if the format has a header.
    pub fn header(&mut self, names: &[&str]) -> io::Result<()> {
        if let Self::Cells(rows) = self { rows.write(names) } else { Ok(()) }
    }

    /// Writes a JSON object as it is or as a row of its values, or else the lines that `text` gives.
    pub fn write(&mut self, object: Value, text: impl FnOnce() -> String) -> io::Result<()> {
        let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match self {
            Self::Text(out) => writeln!(out, "{}", text()),
            Self::Json(out) => writeln!(out, "{}", printable(&object.to_string())),
            Self::Cells(rows) => rows.write(object.as_object().into_iter().flat_map(Map::values).map(cell)),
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
