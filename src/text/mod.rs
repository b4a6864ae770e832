//! Text as people type and save it.

mod name;
mod quote;

pub use name::UnknownName;
pub use quote::{Quoted, nearest};
