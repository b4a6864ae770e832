//! The flags that say how a file is read, and which of them cures what.

use std::convert::Infallible;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    ColumnsFrom, ReadError, ReadErrorKind, Reader,
    reader::{Declared, InputFormat, Symbols},
};

#[derive(Debug, clap::Args)]
pub struct ReadingArguments {
    /// What the input is
    #[arg(long, value_name = "NAME", value_enum, default_value_t, ignore_case = true)]
    pub input_format: InputFormat,
    /// The number of the leftmost column in the file's moves
    #[arg(long, value_name = "0|1", default_value = "1", hide_possible_values = true, value_parser = columns_from())]
    columns_from: ColumnsFrom,
    /// How a board writes an empty cell, a disc of the side that started, and one of the other, such as .,o,x
    #[arg(long, value_name = "EMPTY,FIRST,SECOND", allow_hyphen_values = true, value_parser = symbols)]
    symbols: Option<Symbols>,
    /// The column or field that holds the position
    #[arg(long, value_name = "NAME", value_parser = name)]
    position_column: Option<&'static str>,
    /// The column or field that holds the expected value
    #[arg(long, value_name = "NAME|none", value_parser = name)]
    expected_column: Option<&'static str>,
}

impl ReadingArguments {
    pub fn applied_to(&self, reader: Reader) -> Reader {
        let Self { input_format: format, columns_from, symbols, position_column, expected_column } = *self;
        reader.columns_from(columns_from).declared(Declared {
            format,
            symbols,
            position_column,
            expected_column,
        })
    }
}

/// A reader is `Copy`, so the text of its flags is kept for as long as the program runs.
fn name(text: &str) -> Result<&'static str, Infallible> {
    Ok(text.trim().to_owned().leak())
}

fn symbols(text: &str) -> Result<Symbols, &'static str> {
    match *Vec::from_iter(text.to_owned().leak().split(',').map(str::trim)) {
        [empty, red, black] if ![empty, black, ""].contains(&red) && ![empty, ""].contains(&black) => {
            Ok(Symbols([empty, red, black]))
        }
        _ => Err("give three different signs, for an empty cell and the two sides, as in .,o,x"),
    }
}

/// The parser of `--columns-from`.
pub fn columns_from() -> impl TypedValueParser<Value = ColumnsFrom> {
    PossibleValuesParser::new(["0", "1"])
        .map(|number| if number == "0" { ColumnsFrom::Zero } else { ColumnsFrom::One })
}

/// An error of the reader, and then the flag that may help.
pub fn advised(error: &ReadError) -> String {
    error.to_string()
        + match error.kind() {
            ReadErrorKind::ColumnsFrom => ", or give --columns-from 0",
            ReadErrorKind::Size => ", or its size with --size",
            ReadErrorKind::Symbols => "; for a board in other signs, give --symbols EMPTY,FIRST,SECOND",
            ReadErrorKind::PositionColumn => "; --position-column NAME says which column holds the position",
            ReadErrorKind::ExpectedColumn => ", or give --expected-column none",
            ReadErrorKind::Grid => "; if a line of the board was taken for moves, give --input-format grids",
            ReadErrorKind::Json => ", or give --input-format json",
            ReadErrorKind::Other => "",
        }
}
