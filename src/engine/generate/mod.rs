//! Seeded positions, for data sets, openings and the fitting of weights.
//!
//! A seed must go on giving the same positions, since a match is resumed by drawing its openings again.

mod distinct;
mod playout;

pub use distinct::{Discs, DistinctPositions, Levels};
pub use playout::{Play, Playout};
