//! Exact PopOut distances and draws, through `fourfall solve` and with no book.

use crate::data::{reproduces, rows};

#[test]
#[ignore = "reads ../shared/data"]
fn every_row_matches_on_one_thread_and_on_two() {
    for size in ["4x4", "4x5", "5x4", "7x6"] {
        let name = format!("popout/{size}.tsv");
        for threads in ["1", "2"] {
            reproduces(
                &name,
                rows::<2>(&name).len(),
                &["--variant", "popout", "--size", size, "--threads", threads],
            );
        }
    }
}
