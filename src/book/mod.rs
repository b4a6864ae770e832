//! Opening books: verdicts that were proved ahead of time. `docs/books.md` describes the files for other programs.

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
pub use entry::{Entries, Entry};
pub use error::{BookError, BookFault};
pub use file::{Book, Format, verdicts_on_moves};
