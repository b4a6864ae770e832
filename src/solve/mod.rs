//! Exact results.

mod analysis;
mod books;
mod classic;
mod counter;
mod goal;
mod plan;
mod popout;
mod request;
mod resources;
mod short_wins;
mod solver;
mod table;
mod terms;
mod training;

pub use analysis::{AnalysisEvent, MoveVerdicts};
pub use classic::find_plan;
pub use goal::{Attempt, Claim, Goal};
pub use plan::{Plan, PlanPart, PlanRule};
pub use request::{Precision, ProofProgress, ProofRequest, Solution, Stage};
pub use solver::Solver;
pub use training::Trainer;

pub use crate::verdict::Verdict;
