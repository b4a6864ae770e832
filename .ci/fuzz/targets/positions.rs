//! Any bytes as a file of positions. What is accepted must read the same once exported, and lines only move forward.
#![no_main]

use fourfall::{ColumnsFrom, Reader, Rules, Size, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [flags, file @ ..] = bytes else { return };
    let has = |bit: u8| flags >> bit & 1 == 1;
    let size = ["7x6", "4x4", "10x5", "12x9"][usize::from(flags & 3)].parse::<Size>().unwrap();
    let reader = Reader::new(Rules::new(if has(2) { Variant::PopOut } else { Variant::Classic }, size))
        .columns_from(if has(3) { ColumnsFrom::Zero } else { ColumnsFrom::One });
    let reader = if has(4) { reader.expecting_values() } else { reader };
    let mut last_line = 0;
    for entry in reader.entries(file).map(Result::unwrap) {
        assert!(std::mem::replace(&mut last_line, entry.line) < entry.line);
        match entry.reading {
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
            Ok(reading) => {
                assert!(!reading.warning.is_some_and(|warning| warning.contains(char::is_control)));
                assert_eq!(reader.read(&reading.game.to_string()).unwrap().game.fen(), reading.game.fen());
            }
        }
    }
});
