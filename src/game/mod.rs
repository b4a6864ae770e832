//! The rules of both variants.
//!
//! [`Game`] is a game with its history, on any board. Searches copy its position into a [`Board`] of the
//! fastest [`Shape`] for that size, once, at their root: see [`with_shape`].

mod board;
mod cell;
mod cells;
mod history;
mod illegal;
mod lines;
mod moves;
mod perft;
mod player;
mod position;
#[cfg(test)]
pub(crate) mod samples;
mod shape;
mod size;
mod status;
#[cfg(test)]
mod tests;
mod threats;
mod variant;

pub use board::{Board, Winner};
pub use cell::{Cell, Column};
pub use cells::{Bits, Cells, Cells64, Cells128};
pub use history::{Game, NoHistory, Played};
pub use illegal::{IllegalMove, MoveError};
pub use lines::{
    any_four, completing_cells, crossing_cells, directions, four_cells, four_starts, line_cells,
};
pub use moves::{Move, MoveList};
pub use player::{Player, UnknownPlayer};
pub use position::{Position, PositionKey};
pub(crate) use shape::with_shape;
pub use shape::{AnySize, AnyWidth, Shape, Standard};
pub use size::{Size, SizeError};
pub use status::{DrawReason, Status};
pub use threats::Threat;
pub use variant::{UnknownVariant, Variant};
