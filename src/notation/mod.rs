//! Moves, positions and games as text.

mod fen;
mod games;
mod moves;

pub use fen::FenError;
pub use games::ParseGameError;
pub use moves::{ParseMoveError, WrittenMove};
