//! Exact results.

mod books;
pub mod classic;
mod goal;
mod plan;
pub mod popout;
mod request;
mod score;
mod short_wins;
mod state;
mod table;
pub mod terms;

pub use classic::{Lesson, Notebook, find_plan};
pub use goal::{Attempt, Claim, Goal};
pub use plan::{Plan, PlanPart, PlanRule};
pub use request::{NodeCounter, Precision, ProofProgress, ProofRequest, Solution, Stage};
pub use state::Solver;
