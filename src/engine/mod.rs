//! The public [`Engine`]: the choice among book, solver and search, and the questions that build on it.
//!
//! `state.rs` has the engine and its settings, `run.rs` the budget of one call, and `reporter.rs` its events. `root` has the
//! list of moves that most questions are answered from. Each other file with an `impl Engine` adds one kind of question.

mod analysis;
mod choice;
mod error;
mod estimates;
mod event;
mod grade;
mod hint;
mod limits;
mod proof;
mod puzzle;
mod reason;
mod reporter;
mod review;
mod root;
mod run;
mod state;
#[cfg(test)]
mod tests;
mod value;
mod why;

pub use analysis::Analysis;
pub use choice::{Choice, Strategy};
pub use error::EngineError;
pub use event::{Event, Progress, ProofState, silent};
pub use grade::{Grade, MoveReview};
pub use hint::Hint;
pub use limits::Limits;
pub use proof::BestLine;
pub use reason::Reason;
pub use state::Engine;
pub use value::{MoveValue, Value};
pub use why::Explanation;
