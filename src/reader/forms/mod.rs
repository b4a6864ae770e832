//! From the text of one position to a game.

mod array;
mod board;
mod grid;
mod link;
mod moves;
mod position;
mod signs;
mod slashed;
mod symbols;

pub use array::opening_bracket;
pub use board::Order;
pub use grid::{GridLine, is_ruler, read_side, rows_of};
pub use moves::{is_listed_game, move_number};
pub use position::{is_labelled, is_link};
pub use signs::is_sign;
pub use symbols::Symbols;
