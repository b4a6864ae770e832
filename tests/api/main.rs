//! The explanations, through the public API, held against the rules and against `analyze`.
//!
//! Each check runs on a small seeded sample, and an ignored test repeats it on a thousand.
#![cfg(test)]

mod claims;
mod explanations;
mod games;
mod hints;
mod lines;
mod puzzles;
mod reviews;
mod root_moves;
mod sentences;
