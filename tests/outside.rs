//! The protocol and the batch commands, compiled from their own files as another crate.
//!
//! Here `crate::Engine` is the library's public item, so this builds only while they use nothing that an outside crate
//! could not. The two modules of helpers that they share with the library come along as source too.
#![cfg(feature = "cli")]
#![allow(dead_code, unused_imports, reason = "only the parts under test are called")]

use std::ops::ControlFlow;

use fourfall::*;

#[path = "../src/protocol/mod.rs"]
mod protocol;
#[path = "../src/text/mod.rs"]
mod text;
#[path = "../src/time.rs"]
mod time;

#[path = "../src/cli"]
mod cli {
    mod batch_bar;
    mod bench;
    mod common;
    mod generate;
    mod pool;
    mod proof_bar;
    mod remarks;
    mod review;
    mod rows;
    mod serve;
    mod signals;
    mod solve;
}

#[test]
fn the_session_built_outside_answers_as_the_library_does() {
    const SCRIPT: &str =
        "setoption name Seed value 7; puzzle plies 3; threats; hint; review depth 2; export all";
    let (mut inside, mut outside) = (Vec::new(), Vec::new());
    let keep = |lines: &mut Vec<String>, line: &str| {
        lines.extend((!line.starts_with("info time")).then(|| line.to_owned()));
        ControlFlow::Continue(())
    };
    _ = Session::new().run(SCRIPT, |line| keep(&mut inside, line));
    _ = protocol::Session::new().run(SCRIPT, |line| keep(&mut outside, line));
    assert!(inside.last().unwrap().starts_with("ok export "), "{inside:?}");
    assert_eq!(inside, outside);
}
