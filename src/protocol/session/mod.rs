//! Running commands, one after another.

mod dispatch;
mod load;
mod moves;
mod searches;
mod state;

pub use state::Session;
