//! Computing, compacting and verifying books.

mod builder;
mod compact;
mod verify;

use std::{fs, path::Path, sync::Arc, time::Duration};

pub use builder::{BookBuilder, BookPlan, BookProgress};
pub use compact::{Selection, compact};
pub use verify::verify;

use super::{Book, BookFault};
use crate::{
    game::Position,
    sys::{file::Reservation, time::Budget},
    value::Verdict,
};

/// Proves the exact value of a position without any book, and gives the verdict with the nodes that it took.
pub type Prover = Arc<dyn Fn(Position, Budget) -> (Verdict, u64) + Send + Sync>;

/// Takes a file for this run, and reads the book in it unless it is empty or absent.
fn reserve(path: &Path) -> Result<(Reservation, Option<Book>), BookFault> {
    let file = Reservation::take(path, Duration::ZERO).map_err(BookFault::Unwritable)?;
    let has_contents = fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0);
    Ok((file, has_contents.then(|| Book::read(path)).transpose()?))
}
