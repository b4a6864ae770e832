//! What the other programs of this package share with the engine's.

pub use super::{
    pool::map_in_order,
    serve::terminal::{Board, Editor, Look, Typed, restore_terminal, words},
    signals::on_any_ending,
};
