//! A match record: a line of settings, then games.
#![no_main]

use referee_formats::{record, settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    if let Some(Ok(settings)) = lines.next().map(settings::Settings::from_line) {
        for (number, line) in (1..).zip(lines) {
            let _ = record::Finished::from_line(line, number, &settings);
        }
    }
});
