//! What a position or a move is worth.
//!
//! [`Bounds`] hold what a proof has shown so far, and a [`Verdict`] is what they amount to. An [`Evaluation`] is a search's
//! estimate. A [`Value`] holds a verdict or, failing that, an estimate, and [`Wdl`] is an estimate as chances.

mod bounds;
mod evaluation;
mod verdict;
mod wdl;
mod worth;

pub use bounds::Bounds;
pub use evaluation::{Bound, Evaluation, Window};
pub use verdict::{ParseVerdictError, Verdict, moves_of_winner, plies_of_score, winners_score};
pub use wdl::{Wdl, chance};
pub use worth::{MoveValue, Value};
