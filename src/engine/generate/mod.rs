//! Seeded positions, for data sets, openings and the fitting of weights.
//!
//! A seed must go on giving the same positions, since a match is resumed by drawing its openings again.

mod distinct;
mod playout;
#[cfg(feature = "cli")]
mod quiet;

pub use distinct::{Discs, DistinctPositions, Levels};
pub use playout::{Play, Playout};
#[cfg(feature = "cli")]
pub use quiet::QuietPositions;
