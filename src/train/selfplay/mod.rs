//! What the network learns from: games against itself, and their positions for `tools/train`.

mod lessons;
mod play;
mod record;

pub use lessons::{Lesson, Lessons, Target};
pub use play::SelfPlay;
