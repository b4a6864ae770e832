//! What a person gets on a terminal. The referee shares the [`Board`], the `words` and the [`Editor`].
//!
//! The editor is open even while the engine thinks, so that `stop` can be typed; the `screen` writes above it.
//! The `controller` runs the protocol's commands and the terminal's `own_commands`, and plays the computer's side. The `view`
//! turns the protocol's replies into words and `tables`.

mod board;
mod completion;
mod controller;
mod editor;
mod explanation;
mod help;
mod look;
mod mode;
mod news;
mod opponent;
mod own_commands;
mod run;
mod screen;
mod tables;
mod view;
pub mod words;

pub use board::Board;
pub use editor::{Editor, Typed};
pub use look::Look;
pub use mode::restore;
pub use opponent::FIRST_LEVEL;
pub(super) use run::serve;
