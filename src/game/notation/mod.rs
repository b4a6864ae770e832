//! Moves, positions and games as text.

mod fen;
mod games;
mod moves;

pub use fen::{FenError, FenErrorKind};
pub use games::{ParseGameError, ParseGameErrorKind};
pub use moves::{ParseMoveError, WrittenMove};
