//! The rules of both variants, and games as text.
//!
//! [`Game`] is a game with its history, on any board. Searches copy its position into a [`Board`] of the
//! fastest [`Shape`] for its rules, once, at their root: see [`with_shape`].

mod board;
mod cell;
mod connect;
mod diagram;
mod geometry;
mod history;
mod illegal;
mod moves;
pub mod notation;
mod perft;
mod player;
mod position;
mod repetitions;
mod rules;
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
pub use connect::{Connect, ConnectError};
pub use diagram::{Diagram, Ink};
pub use geometry::Geometry;
pub use history::{Game, NoHistory, Played};
pub use illegal::{IllegalMove, MoveError};
pub use moves::{Move, MoveList};
pub use player::{Player, UnknownPlayer};
pub use position::{Position, PositionKey};
pub use repetitions::Repetitions;
pub use rules::{ParseRulesError, Rule, Rules};
pub(crate) use shape::with_shape;
pub use shape::{AnyLength, AnySize, AnyWidth, Shape, Standard};
pub use size::{Size, SizeError};
pub use status::{DrawReason, Status};
pub use threats::Threat;
pub use variant::{UnknownVariant, Variant};

pub use crate::sys::cells::{Bits, Cells, Cells64, Cells128};
