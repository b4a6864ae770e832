//! What the other programs of this package share with the engine's.

pub use super::{bar::Bar, reading::columns_from, serve::terminal, signals::on_any_ending};
