//! Refusals as exceptions.

use std::{fmt::Display, str::FromStr};

use pyo3::{PyErr, PyResult, exceptions::PyValueError};

pub fn refused(error: impl Display) -> PyErr {
    // The reader's advice names the flags of the command line.
    let flags = [
        ("give the command line --columns-from 0", "give a list of ints"),
        ("with --size", "as in size=\"8x7\""),
    ];
    PyValueError::new_err(
        flags.iter().fold(error.to_string(), |text, (flag, python)| text.replace(flag, python)),
    )
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(refused)
}
