//! Refusals as exceptions.

use std::{fmt::Display, str::FromStr};

use fourfall::{ReadError, ReadErrorKind};
use pyo3::{PyErr, PyResult, exceptions::PyValueError};

pub fn refused(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(refused)
}

/// The reader's error, and the argument that may cure it.
pub fn unreadable(error: &ReadError) -> String {
    format!("{error}{}", advice(error.kind()))
}

fn advice(kind: ReadErrorKind) -> &'static str {
    match kind {
        ReadErrorKind::ColumnsFrom => ", or give a list of ints",
        ReadErrorKind::Size => ", or its size, as in size='8x7'",
        _ => "",
    }
}
