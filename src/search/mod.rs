//! Searches that end in an estimate: plain [`minimax`], the [`selective`] search of full strength, and the levels.

mod clock;
mod levels;
pub mod minimax;
mod request;
pub mod selective;

pub use clock::Clock;
pub use levels::{Level, Seed, UnknownLevel};
pub use request::{Estimate, Focus, MAX_DEPTH, Report, SearchRequest};
