//! A transposition table that threads share, and whose hits are never another position.

mod entry;
mod packed;
mod storage;
mod tiers;
mod view;
mod wide;

pub use self::{
    storage::{Scope, Storage},
    tiers::Tiers,
    view::{SharedTable, Slot},
};
