//! A player on the referee's command line.
#![no_main]

use referee_formats::player;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = text.parse::<player::PlayerSpec>() {
        assert!(!error.to_string().contains(char::is_control));
    }
});
