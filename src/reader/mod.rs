//! The one reader of positions, as people write and save them. `docs/positions.md` has the grammar.
//!
//! [`forms`] turns the text of one position into a game. [`formats`] finds the positions in a stream of lines, and what
//! stands beside them. A parser reads all of its text or fails, and text that has two likely meanings is refused.

mod entry;
mod error;
mod facts;
mod formats;
mod forms;
pub mod replay;
mod settings;

pub use entry::{Carried, Entry, Expected, Reading};
use error::ReadFault;
pub use error::{ReadError, ReadErrorKind};
use facts::{Fact, Facts};
pub use formats::Entries;
pub use forms::Symbols;
pub use settings::{ColumnsFrom, Declared, InputFormat, Reader};
