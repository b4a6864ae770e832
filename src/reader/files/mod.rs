//! Finding the positions in a stream of lines, and what stands beside them.

mod blocks;
mod entries;
mod facts;
mod header;
mod layout;
mod line;
mod object;
mod place;
mod record;
mod source;
mod table;

pub use entries::Entries;
