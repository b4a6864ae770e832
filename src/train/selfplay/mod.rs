//! What the network learns from: games against itself, and batches of their positions for `tools/train`.

mod batch;
mod play;
mod record;

pub use batch::Lessons;
pub use play::SelfPlay;
