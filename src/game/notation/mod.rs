//! Moves, positions and games as text.

mod fen;
mod games;
mod moves;

pub use fen::{FenError, FenErrorKind, expand_row};
pub use games::{ParseGameError, ParseGameErrorKind};
pub use moves::{ParseMoveError, WrittenMove, is_lettered};
