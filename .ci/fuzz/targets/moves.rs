//! A size and a move list. What is accepted must read the same once written out, and undo must retrace it.
#![no_main]

use fourfall::{Game, Rules, Size, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [shape, text @ ..] = bytes else { return };
    let Ok(size) = Size::new((shape >> 4).into(), (shape & 15).into()) else { return };
    for variant in [Variant::Classic, Variant::PopOut] {
        match Game::parse(&String::from_utf8_lossy(text), Rules::new(variant, size)) {
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
            Ok(game) if text.contains(&b'/') || text.contains(&b'w') => {
                assert_eq!(
                    Game::parse(&format!("{game:#}"), Rules::new(variant, size)).unwrap().fen(),
                    game.fen()
                );
            }
            Ok(mut game) => {
                let written: Vec<_> = game.moves().map(|mv| mv.to_string()).collect();
                assert_eq!(
                    Game::parse(&written.join(" "), Rules::new(variant, size)).unwrap().fen(),
                    game.fen()
                );
                game.undo(written.len()).unwrap();
                assert_eq!(game.fen(), Game::new(Rules::new(variant, size)).fen());
            }
        }
    }
});
