//! What the other programs of this package share with the engine's.

pub use super::{pool::map_in_order, signals::on_any_ending};
