//! Computing, compacting and verifying books.

mod builder;
mod compact;
#[cfg(test)]
mod tests;
mod verify;
mod work_file;

pub use builder::{BookBuilder, BookPlan, BookProgress};
pub use compact::{Selection, compact};
pub use verify::verify;
