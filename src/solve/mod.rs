//! Exact results.

mod analysis;
mod book;
mod classic;
mod counter;
mod lanes;
mod popout;
mod request;
mod resources;
mod solver;
mod table;

pub use analysis::{AnalysisEvent, MoveVerdicts};
pub use book::{Book, BookBuilder, BookError, BookPlan};
pub use classic::Trainer;
pub use request::{Precision, ProofProgress, Request, Solution};
pub use solver::Solver;

pub use crate::verdict::Verdict;
