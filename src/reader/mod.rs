//! The one reader of positions, as people write and save them. `docs/positions.md` lists the forms.
//!
//! [`forms`] turns the text of one position into a game. [`files`] finds the positions in a stream of lines, and what
//! stands beside them.

mod entry;
mod error;
mod files;
mod forms;
mod settings;
#[cfg(test)]
mod tests;

pub use entry::{Carried, Entry, Expected, Reading};
pub use error::ReadError;
pub use files::Entries;
pub use settings::{ColumnsFrom, Reader};
