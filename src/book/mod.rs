//! Opening books: verdicts that were proved ahead of time. [`file`](mod@file) has the layout of their files.

mod built_in;
mod entry;
mod error;
mod file;
mod layers;
mod listing;
#[cfg(feature = "cli")]
pub mod maker;
mod rank;
#[cfg(test)]
mod tests;

pub use built_in::built_in;
pub use entry::{BookEntries, BookEntry};
pub use error::{BookError, BookFault};
pub use file::{Book, Format, verdicts_on_moves};
