//! A book file, as it is and with a checksum that matches, so that the checks behind that one are reached too.
#![no_main]

use fourfall::{Book, Game, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sealed = [bytes, &crc32fast::hash(bytes).to_be_bytes()].concat();
    for book in [bytes.to_vec(), sealed].into_iter().filter_map(|file| Book::from_bytes(file).ok()) {
        let mut game = Game::new(Rules::new(book.variant(), book.size()));
        while let Some(mv) = game.legal_moves().next().filter(|_| game.moves().len() < 20) {
            book.verdict(game.position());
            game.play(mv).unwrap();
        }
    }
});
