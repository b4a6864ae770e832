//! The referee, for people on a terminal.

use std::{fs, process::Command};

use nix::sys::signal::Signal;
use tempfile::TempDir;

use super::pty::{CTRL_C, Terminal, after};

fn open(room: &TempDir, call: &str) -> Terminal {
    let mut command = Command::new(env!("CARGO_BIN_EXE_referee"));
    command.current_dir(room).env_remove("RUST_LOG").args(call.split_whitespace());
    Terminal::open(command, &[])
}

/// Follows the hints until the game is over, and returns the screen.
fn play_out(terminal: &mut Terminal) -> String {
    loop {
        let hint = terminal.enter("hint");
        let (mv, reason) = after(&hint, "Hint: ").split_once(". ").expect("a move and a sentence");
        assert!(reason.split(' ').count() > 3, "{hint}");
        let screen = terminal
            .press(mv)
            .press("\r")
            .until(|screen| screen != hint && (screen.ends_with("\n>") || screen.ends_with("(y or n)")));
        if screen.ends_with("(y or n)") {
            return screen;
        }
    }
}

#[test]
fn a_person_alone_gets_an_opponent_hints_and_a_rematch_but_no_elo() {
    let room = TempDir::new().unwrap();
    let mut terminal = open(&room, "--size 5x4 --seed 1 --record r human");
    assert!(terminal.prompts().contains("● Red (you) against ○ Black (level=3)."));
    let screen = terminal.enter("1");
    assert!(screen.contains(" 1 │ ● ") && screen.contains("○ Black (level=3) drops in column"), "{screen}");
    assert!(terminal.enter("un\t").contains("Red (you) takes back 2 moves."));

    let screen = play_out(&mut terminal);
    let record = fs::read_to_string(room.path().join("r")).unwrap();
    assert!(record.contains(&format!(r#""moves":"{}""#, after(&screen, "Moves: "))), "{record}");
    assert!(screen.contains("| fourfall review --size 5x4"), "{screen}");
    terminal.press("y\r").shows("○ Black (you) to move.");
    assert!(play_out(&mut terminal).contains("So far, for you: "));
    assert!(terminal.press("n\r").ending().success());
    let screen = terminal.screen();
    assert!(after(&screen, "Games: ").starts_with("2,") && !screen.contains("Elo"), "{screen}");
    open(&room, "--report r").shows("Games: 2,");
}

#[test]
fn however_a_game_is_left_the_call_that_continues_it_is_printed() {
    let room = TempDir::new().unwrap();
    type Action = fn(&mut Terminal);
    let ways: [(Action, i32); 3] = [
        (|terminal| _ = terminal.press("quit\r"), 0),
        (|terminal| _ = terminal.press(CTRL_C), 130),
        (|terminal| terminal.signal(Signal::SIGTERM), 130),
    ];
    for (leave, status) in ways {
        let mut terminal = open(&room, "--size 10x5 human,name=Left human");
        terminal.shows("Which game");
        terminal.press("2\r10\r3\rp10\r").shows("pops column 10");
        terminal.prompts();
        leave(&mut terminal);
        assert_eq!(terminal.ending().code(), Some(status));
        let screen = terminal.screen();
        let call = after(&screen, "referee -");
        assert_eq!(call, "-variant popout --size 10x5 --moves 10,3,p10 human,name=Left human");

        let mut later = open(&room, &format!("-{call}"));
        assert!(later.prompts().contains("Black (you) to move. Type a column, 1 to 10, or pop with p3."));
        assert!(later.enter("undo 3").contains("takes back 3 moves."));
    }
}

#[test]
fn an_onlooker_gets_the_board_and_a_match_a_bar() {
    let room = TempDir::new().unwrap();
    let mut terminal = open(&room, "--moves 445566 depth=1 random");
    assert!(terminal.ending().success());
    assert!(terminal.screen().contains("● Red (depth=1) wins with the row "));

    let mut terminal = open(&room, "--games 1000000 random random random");
    terminal.shows(" of 3,000,000 games, ");
    terminal.signal(Signal::SIGINT);
    assert_eq!(terminal.ending().code(), Some(130));
    assert!(
        terminal.screen().contains("Round robin") && !terminal.screen().contains("3,000,000"),
        "{}",
        terminal.screen()
    );
}
