//! Text as people type and save it.

mod cells;
mod encoding;
mod json;
mod lines;
mod name;
mod quote;
mod source;
mod spreadsheet;

pub use cells::{Splitter, distinct_names};
pub use encoding::is_binary;
pub use json::{JsonError, nesting, parse_object};
pub use lines::{Line, LineTooLong, Lines, MAX_LINE_BYTES, MAX_OBJECT_BYTES, tidy};
pub(crate) use name::names;
pub use name::{UnknownName, is_among, words_of_name};
pub use quote::{Quoted, joined, nearest, printable, unquoted};
pub use source::Source;
pub use spreadsheet::{
    is_error_value, is_missing, plain_digits, plain_number, with_formula_guard, without_formula_guard,
};
