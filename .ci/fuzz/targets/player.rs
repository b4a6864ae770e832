//! A player on the referee's command line.
#![no_main]
#![allow(dead_code, reason = "the files also hold what runs a clock")]

#[path = "../../../tools/referee/clock.rs"]
mod clock;
#[path = "../../../tools/referee/player.rs"]
mod player;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = text.parse::<player::PlayerSpec>() {
        assert!(!error.to_string().contains(char::is_control));
    }
});
