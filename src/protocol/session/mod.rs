//! Running commands, one after another.

mod dispatch;
mod moves;
mod searches;
mod state;

pub use state::Session;
