//! Finding the positions in a stream of lines, and what stands beside them.
//!
//! A parser either answers from the lines that it has, or waits for the next. None asks whether more input has
//! arrived, so the pace of a pipe changes nothing.

mod blocks;
mod columns;
mod entries;
mod facts;
mod header;
mod json;
mod layout;
mod lines;
mod source;
mod table;

pub use entries::Entries;
pub use lines::listed_moves;
