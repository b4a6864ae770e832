//! The books inside the program. These commands make the classic ones, in about two hours of one core. Which positions are
//! slow depends on the solver, the table and the threads, so each run gives another set of those, with the same verdicts.
//!
//! ```sh
//! fourfall book work.book --plies 12 --slow 40000 --hash 8192
//! fourfall book work.book --compact src/book/classic-7x6.book --plies 8
//! fourfall book work.book --compact src/book/classic-7x6-deep.book --from 12 --plies 12 --slow 10000
//! ```
//!
//! These make PopOut's, in two hours of one core. The second was stopped in the seventh ply, and goes on from there.
//!
//! ```sh
//! fourfall book src/book/popout-7x6.book --variant popout --plies 4 --nodes 2000000000 --hash 12000
//! fourfall book src/book/popout-7x6.book --variant popout --plies 5 --slow 1000000 --nodes 100000000 --hash 6000
//! ```

use std::sync::LazyLock;

use super::Book;

const FILES: &[&[u8]] = &[
    include_bytes!("classic-7x6.book"),
    #[cfg(feature = "deep-book")]
    include_bytes!("classic-7x6-deep.book"),
    include_bytes!("popout-7x6.book"),
];

/// Only their headers are read, when one is first needed. A test checks the rest.
pub fn built_in() -> &'static [Book] {
    static BOOKS: LazyLock<Vec<Book>> = LazyLock::new(|| {
        let read = |&bytes: &&'static [u8]| {
            Book::unchecked(bytes.into()).inspect_err(|fault| log::error!("a built-in book {fault}")).ok()
        };
        FILES.iter().filter_map(read).collect()
    });
    &BOOKS
}
