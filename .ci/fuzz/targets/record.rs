//! A match record: a line of settings, then games.
#![no_main]
#![allow(dead_code, reason = "the file also holds what writes a record")]

#[path = "../../../tools/referee/record.rs"]
mod record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    if let Some(Ok(settings)) = lines.next().map(record::Settings::from_line) {
        for (number, line) in (1..).zip(lines) {
            let _ = record::GameRecord::from_line(line, number, &settings);
        }
    }
});
