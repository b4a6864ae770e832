//! The reader of positions, through the library and the batch commands.
#![allow(clippy::unwrap_used)]

mod declared;
mod files;
mod forms;
mod limits;
mod pace;
mod round_trip;
mod traps;

use fourfall::{Entry, Reader};

/// The position after 1, 2, 2, 6, 7, which is not its own mirror image and has black to move.
const FEN: &str = "7/7/7/7/1r5/rb3br b";

fn entries(reader: Reader, file: &str) -> Vec<Entry> {
    reader.entries(file.as_bytes()).map(Result::unwrap).collect()
}

/// The FEN or the error.
fn outcome(entry: &Entry) -> String {
    entry.reading.as_ref().map_or_else(|error| format!("error: {error}"), |reading| reading.game.fen())
}
