//! The search of full strength. Unlike plain minimax it follows likely lines further than unlikely ones, remembers earlier
//! moves, and uses threads.

mod depth;
mod parameters;
mod policy;
mod replies;
mod root;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod tree;

pub use table::Selective;
