//! A book file, as it is and with a checksum that matches, so that the checks behind that one are reached too.
#![no_main]

use fourfall::{Book, Game, Size, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sealed = [bytes, &crc32fast::hash(bytes).to_be_bytes()].concat();
    for book in [bytes.to_vec(), sealed].into_iter().filter_map(|file| Book::parse(file.into()).ok()) {
        book.verdict(Game::new(Variant::Classic, Size::STANDARD).position());
    }
});
