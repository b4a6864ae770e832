//! The public API. Its explanations are held against the rules and against `analyze`.
//!
//! Each such check runs on a small seeded sample, and an ignored test repeats it on a thousand.
#![cfg(test)]

mod choosing;
mod claims;
mod explanations;
mod games;
mod hints;
mod lines;
mod puzzles;
mod reviews;
mod root_moves;
mod sentences;
