//! Any bytes as a script: the shared reader, then the parsers of commands and of `fourfall solve`'s lines.
#![no_main]

use fourfall::{
    Size, Variant,
    internal::{Lines, parse_line, parse_problem},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for text in Lines::new(bytes).flatten().filter_map(|line| line.text.ok()) {
        parse_line(&text).for_each(drop);
        let _ = parse_problem(&text, Variant::PopOut, Size::STANDARD);
    }
});
