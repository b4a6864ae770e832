//! Any bytes as a script: the reader of lines, then the parser of commands.
#![no_main]

use fourfall::internal::{Lines, parse_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for text in Lines::new(bytes).flatten().filter_map(|line| line.text.ok()) {
        parse_line(&text).for_each(drop);
    }
});
