//! Any bytes as a script. Each search ends at its first line, and no option may name a file or a size of memory.
#![no_main]

use std::ops::ControlFlow;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if !text.to_lowercase().contains("value") {
        _ = fourfall::Session::new().run(text, |_| ControlFlow::Break(()));
    }
});
