//! Typing, during searches too, and the ways out.

use std::os::unix::process::ExitStatusExt;

use nix::sys::signal::Signal;

use super::{
    assert_has, open,
    pty::{CTRL_C, Terminal},
};
use crate::harness::{ENDLESS, fourfall};

/// A terminal on whose top line is `search`, which has begun to show its progress.
fn searching(search: &str, progress: &str) -> Terminal {
    let mut terminal = open(&[]);
    terminal.enter(ENDLESS);
    terminal.press("\x0c").until(|screen| screen == ">");
    terminal.press(search).press("\r").shows(progress);
    terminal
}

#[test]
fn lines_are_edited_recalled_and_completed() {
    let mut terminal = open(&[]);
    assert_has(&terminal.enter("prft 1\x1b[D\x1b[D\x1b[D\x1b[D\x1b[De"), &["ok perft 1 nodes 7"]);
    assert_has(&terminal.enter("\x1b[A\x7f2"), &["ok perft 2 nodes 49"]);
    assert_has(&terminal.enter("newg\tpop\t; ev\th\tl\t"), &["> newgame popout ; eval heuristic lines"]);
}

#[test]
fn lines_that_are_typed_ahead_or_pasted_all_count() {
    let mut terminal = open(&[]);
    terminal
        .press("1\r2\rgo infinite\rstop\r\x1b[200~3 # three\n4\x1b[201~\rhistory\r")
        .shows("ok history 1 2 3 4\n");
}

#[test]
fn a_search_is_one_line_and_typing_leaves_none_behind() {
    let mut terminal = searching("solve", "proved: no end within");
    let first = terminal.press("sto").shows("  sto");
    let next = terminal.until(|screen| screen != first && screen.ends_with("  sto"));
    assert!(next.lines().count() == 3 && next.contains(" % of depth "), "{next}");
    let screen = terminal.press("p\r").prompts();
    assert!(screen.starts_with("> solve\n> stop\nNot proved"), "{screen}");
}

#[test]
fn what_is_half_typed_when_a_search_ends_stays_at_the_prompt() {
    let mut terminal = searching("go depth 100", "Depth ");
    terminal.press("legl\x1b[D").shows("  legl");
    terminal.signal(Signal::SIGINT);
    let screen = terminal.until(|screen| screen.ends_with("\n> legl"));
    assert!(screen.lines().count() == 4 && screen.contains("\nbestmove "), "{screen}");
    terminal.press("a\r").shows("> legal\nok legal 1");
}

#[test]
fn ctrl_c_stops_a_search_and_otherwise_leaves() {
    let by_key: fn(&mut Terminal) = |terminal| _ = terminal.press(CTRL_C);
    for interrupt in [by_key, |terminal| terminal.signal(Signal::SIGINT)] {
        let mut terminal = searching("go depth 100", "Depth ");
        interrupt(&mut terminal);
        terminal.shows("bestmove ");
        terminal.prompts();
        interrupt(&mut terminal);
        assert_eq!(terminal.ending().code(), Some(130));
    }
}

#[test]
fn quit_stops_a_search() {
    let mut terminal = searching("go depth 100", "Depth ");
    assert!(terminal.press("quit\r").ending().success());
    assert_has(&terminal.screen(), &["bestmove "]);
}

#[test]
fn termination_and_a_hang_up_end_the_process_and_restore_the_terminal() {
    for signal in [Signal::SIGTERM, Signal::SIGHUP] {
        for mut terminal in [open(&[]), searching("go depth 100", "Depth ")] {
            terminal.signal(signal);
            assert_eq!(terminal.ending().signal(), Some(signal as i32));
        }
    }
}

#[test]
fn strict_ends_at_an_error_with_the_editor_open() {
    let mut terminal = Terminal::open(fourfall(&["--strict"]), &[]);
    terminal.prompts();
    terminal.press(&format!("{ENDLESS}; go depth 100; 13\r")).shows("Depth ");
    terminal.signal(Signal::SIGINT);
    assert_eq!(terminal.ending().code(), Some(1));
}
