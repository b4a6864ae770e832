//! The books inside the program.

use std::sync::LazyLock;

use super::Book;

pub const FILES: &[&[u8]] = &[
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
