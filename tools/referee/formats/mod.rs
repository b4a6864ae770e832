//! What the referee reads as text: players, clocks, tests and records.
//!
//! This folder uses nothing else of the referee, so the fuzzers in `.ci/fuzz` build it as a library.

pub mod clock;
pub mod hypotheses;
pub mod player;
pub mod record;
pub mod settings;
