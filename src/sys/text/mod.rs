//! Text as people type and save it.

mod encoding;
mod lines;
mod name;
mod quote;
mod spreadsheet;

pub use lines::{Line, LineTooLong, Lines, MAX_OBJECT_BYTES, tidy};
pub use name::UnknownName;
pub use quote::{Quoted, nearest, printable};
pub use spreadsheet::{is_error_value, is_missing, with_formula_guard, without_formula_guard};
