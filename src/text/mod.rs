//! Text as people type and save it.

mod quote;

pub use quote::{Quoted, nearest};
