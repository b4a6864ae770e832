//! Fitting the heuristics' weights and measuring the search, on positions made here from a seed.

mod choices;
mod fit;
mod labels;
mod savings;

pub use choices::{Choice, tally};
pub use fit::{Fit, Sample};
pub use labels::{fitted_terms, quiet_positions, samples};
pub use savings::savings;
