//! Running commands, one after another.

mod dispatch;
mod moves;
mod options;
mod searches;
mod state;

pub use options::option_names;
pub use state::Session;
