//! Finding the positions in a stream of lines, and what stands beside them.
//!
//! A parser either answers from the lines that it has, or waits for the next. None asks whether more input has
//! arrived or where it comes from, so a file and a pipe read the same.

mod blocks;
mod columns;
mod entries;
mod json;
mod layout;
mod lines;
mod table;
mod values;

pub use entries::Entries;
