//! The exact solver for classic Connect Four.

mod endgame;
mod node;
mod ordering;
mod proof;
mod queue;
mod root;
mod score;
mod search;
mod teamwork;
#[cfg(test)]
mod tests;
mod training;
mod weights;

pub use self::{proof::prove, training::Trainer};
