//! What the network learns from: games against itself, and their positions for `tools/train`.

mod play;
mod record;
mod snapshot;

pub use play::SelfPlay;
pub use record::{Label, Record};
pub use snapshot::Snapshot;
