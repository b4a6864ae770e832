//! The root moves: every move of a position, with what is proved about it and what the search thinks of it.
//!
//! One loop improves the list, by giving turns to the search (`estimates.rs`) and to the solver (`proofs.rs`) in the shares
//! that `schedule.rs` sets. Choosing a move, an analysis, a hint and a review all read the result, and so cannot disagree.

mod estimates;
mod moves;
mod proofs;
mod schedule;
mod view;

pub use moves::{Purpose, RootMoves};
pub use schedule::is_within_reach;
