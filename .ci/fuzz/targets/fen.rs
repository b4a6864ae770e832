//! A FEN. What is accepted must read the same once written out, and its legal moves must be playable.
#![no_main]

use fourfall::{Game, Rules, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for variant in [Variant::Classic, Variant::PopOut] {
        match Game::parse(text, Rules::default().with_variant(variant)) {
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
            Ok(mut game) => {
                assert_eq!(
                    Game::parse(&game.fen(), Rules::default().with_variant(variant)).unwrap().position(),
                    game.position()
                );
                for mv in game.legal_moves() {
                    game.play(mv).unwrap();
                    game.undo(1).unwrap();
                }
            }
        }
    }
});
