//! Long proofs that outlast a process and spread over machines, their [`certificate`]s, and the [`checker`] of those.
//!
//! A proof is a growing set of *facts*, each of which is true by itself: that a claim holds, that it does not, or that
//! it is too large for one search and has been *split* into its moves. So facts may come in any order, twice or never.
//! The *outline* is the tree of the claims that the facts leave open, with everything cut off that no longer matters.

pub mod certificate;
pub mod checker;
mod crew;
mod error;
mod facts;
mod folder;
mod jobs;
mod outline;
mod record;
mod standing;
#[cfg(test)]
mod tests;
mod worker;

pub use crew::Crew;
pub use error::ProveError;
pub use folder::Folder;
pub use jobs::jobs;
pub use record::{Kind, Record};
pub use standing::{Proof, Standing};
pub use worker::Worker;
