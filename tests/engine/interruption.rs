//! The order of commands, and what ends a search.

use crate::harness::{Conversation, ENDLESS, assert_start, finals, replies};

fn on_endless_board() -> Conversation {
    let mut engine = Conversation::start(&[]);
    engine.ask(ENDLESS);
    engine
}

fn reached_depth(lines: &[String], depth: u32) -> bool {
    lines.iter().any(|line| line.starts_with(&format!("info depth {depth} ")))
}

#[test]
fn a_script_finishes_its_searches_at_the_end_of_input_and_at_quit() {
    for ending in ["", "status", "quit\nstatus", "go infinite\nstatus"] {
        let lines = replies(format!("go depth 9\n{ending}"));
        assert!(reached_depth(&lines, 9), "{ending}: {lines:?}");
        assert_eq!(
            lines.last().unwrap().starts_with("bestmove"),
            ending.is_empty() || ending.starts_with("quit")
        );
    }
}

#[test]
fn stop_ends_each_kind_of_search_with_its_final_line() {
    for (search, ending) in [
        ("go depth 100", "bestmove "),
        ("go movetime 9999999", "bestmove "),
        ("go infinite", "bestmove "),
        ("play depth 100 pruning none", "ok play "),
        ("solve", "ok solve unknown "),
        ("analyze movetime 9999999", "ok analyze"),
        ("why 1 movetime 9999999", "ok why 1 estimate "),
        ("perft 30", "ok perft 30 stopped"),
    ] {
        let mut engine = on_endless_board();
        engine.send(search);
        engine.assert_keeps_searching();
        assert_eq!(engine.ask("isready"), "readyok", "{search}");
        let line = engine.ask("stop");
        assert!(line.starts_with(ending) && line != "bestmove none", "{search}: {line}");
    }
}

#[test]
fn stop_ends_every_search_before_it_and_none_after() {
    let lines = replies(format!("{ENDLESS}; go depth 100; solve; perft 30; stop; newgame 7x6; go depth 9"));
    let restart = lines.iter().position(|line| line.starts_with("ok newgame classic 7x6")).unwrap();
    assert_eq!(lines[restart - 1], "ok perft 30 stopped");
    assert!(reached_depth(&lines[restart..], 9));
}

#[test]
fn stop_is_seen_behind_many_waiting_commands() {
    let lines = finals(format!("{ENDLESS}\nsolve\n{}stop\n", "status\n".repeat(50_000)));
    assert!(lines[1].starts_with("ok solve unknown"));
    assert_eq!(lines.len(), 50_002);
}

#[test]
fn isready_overtakes_a_search_but_no_waiting_command() {
    let mut engine = on_endless_board();
    assert_eq!(engine.ask("go depth 100; isready"), "readyok");
    engine.send("status; isready");
    engine.assert_keeps_searching();
    assert_start(
        &[engine.ask("stop"), engine.reply(), engine.reply()],
        &["bestmove", "ok status", "readyok"],
    );
}

#[test]
fn an_infinite_search_holds_even_a_proved_result_until_the_next_command() {
    for (search, proof, ending) in
        [("go infinite", " mate 1 ", "bestmove 1"), ("analyze infinite", "info move 1 win", "ok analyze")]
    {
        let mut engine = Conversation::start(&[]);
        engine.ask("newgame 4x4; position startpos moves 121212");
        engine.send(&format!("{search}\n\n# not a command"));
        engine.await_info(|line| line.contains(proof));
        // A final line that was not held back would come before one of these answers.
        (0..100).for_each(|_| assert_eq!(engine.ask("isready"), "readyok"));
        assert_start(&[engine.ask("banana"), engine.reply()], &[ending, "error unknown-command"]);
    }
}

#[test]
fn the_end_of_input_ends_an_infinite_search() {
    assert_start(&finals(format!("{ENDLESS}; go infinite")), &["ok newgame", "bestmove "]);
}

#[test]
fn after_a_handshake_quit_stops_the_search() {
    let mut engine = on_endless_board();
    engine.send("ugi; go depth 100");
    while engine.reply() != "ugiok" {}
    assert!(engine.ask("quit").starts_with("bestmove "));
    assert!(engine.process.ending().success());
}
