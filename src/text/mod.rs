//! Text as people type and save it.

mod encoding;
mod lines;
mod name;
mod quote;

pub use lines::{Line, LineTooLong, Lines};
pub use name::UnknownName;
pub use quote::{Quoted, nearest};
