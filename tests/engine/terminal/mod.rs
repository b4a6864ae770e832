//! What a person gets on a terminal.

mod editing;
mod games;
mod pictures;
mod plans;
mod pty;
mod referee;

use pty::Terminal;

use crate::harness::fourfall;

fn open(variables: &[(&str, &str)]) -> Terminal {
    let mut terminal = Terminal::open(fourfall(&[]), variables);
    terminal.prompts();
    terminal
}

#[track_caller]
fn assert_has(screen: &str, texts: &[&str]) {
    for text in texts {
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}
