//! A certificate, as it is and behind a sound start. One that passes on a board small enough must agree with the solver.
#![no_main]

use fourfall::{Engine, Game, Limits, Precision, internal::check_certificate, silent};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = check_certificate(text);
    let Ok(theorem) = check_certificate(&format!("fourfall-certificate 1\nclassic 4x4 connect 3\n{text}"))
    else {
        return;
    };
    // Red moves when the number of discs is even.
    let (x, o) = if theorem.position.matches(['x', 'o']).count() % 2 == 0 { ("r", "b") } else { ("b", "r") };
    let rows =
        (1..=4).rev().fold(theorem.position, |rows, run| rows.replace(&".".repeat(run), &run.to_string()));
    let fen = format!("{} {x}", rows.replace('x', x).replace('o', o));
    let rules = "classic 4x4 connect 3".parse().unwrap();
    if let Ok(game) = Game::parse(&fen, rules) {
        let verdict = Engine::new().prove(&game, Precision::Weak, &Limits::new(), silent).unwrap().verdict;
        assert_eq!(verdict.without_length().to_string(), theorem.result);
    }
});
