//! Text as people type and save it.

mod encoding;
mod header;
mod lines;
mod name;
mod quote;

pub use header::is_header;
pub use lines::{Line, LineTooLong, Lines};
pub use name::UnknownName;
pub use quote::{Quoted, nearest};
