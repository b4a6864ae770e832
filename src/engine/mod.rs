//! The public [`Engine`]: the choice among book, solver and search, and the questions that build on it.
//!
//! `state.rs` has the engine and its settings, `run.rs` the budget of one call, and `reporter.rs` its events. `root` has the
//! list of moves that most questions are answered from. Each other file with an `impl Engine` adds one kind of question.

mod analysis;
pub mod bench;
mod choice;
mod error;
mod estimates;
mod event;
mod explain;
pub mod generate;
mod grade;
mod limits;
mod proof;
mod puzzle;
mod reporter;
mod review;
mod root;
mod run;
mod state;

pub use analysis::Analysis;
pub use choice::{Choice, Strategy};
pub use error::EngineError;
pub use event::{Event, Progress, ProofState, silent};
pub use explain::{Explanation, Hint, Reason};
pub use grade::{Grade, MoveReview};
pub use limits::Limits;
pub use proof::{BestLine, MoveVerdicts};
pub use state::Engine;
