//! What knows nothing of the game's rules: clocks, memory, threads, files, text, and words and vectors of bits.

pub mod active;
pub mod cells;
pub mod counter;
pub mod file;
pub mod lock;
pub mod memory;
mod operators;
pub mod pool;
pub mod simd;
pub mod text;
pub mod time;

pub(crate) use operators::operators;
