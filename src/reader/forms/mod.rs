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
pub use grid::{GridLine, is_row, is_rule, named_side, rows_of};
pub use moves::{move_number, without_result};
pub use position::{is_labelled, is_link, without_label};
pub use signs::{is_sign, read_side};
pub use symbols::Symbols;
