//! From results to strengths: for two players by their [`Pairs`], and for more by their [`ratings`].

mod pairs;
mod ratings;
#[cfg(test)]
mod tests;

pub use pairs::{Decision, Pairs, bounds};
pub use ratings::{Origin, Rating, Trials, ratings};
