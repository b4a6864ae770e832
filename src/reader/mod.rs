//! The one reader of positions, as people write and save them. `docs/positions.md` lists the forms.
//!
//! [`forms`] turns the text of one position into a game. [`formats`] finds the positions in a stream of lines, and what
//! stands beside them.

mod entry;
mod error;
mod formats;
mod forms;
pub mod replay;
mod settings;

pub use entry::{Carried, Entry, Expected, Reading};
use error::Fault;
pub use error::{ReadError, ReadErrorKind};
pub use formats::{Entries, listed_moves};
pub use forms::Symbols;
use settings::ValuesAfter;
pub use settings::{ColumnsFrom, Declared, InputFormat, Reader};
