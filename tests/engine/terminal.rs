//! What a person gets on a terminal.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    sync::mpsc::{Receiver, channel},
    thread,
};

use nix::{
    pty::{Winsize, openpty},
    sys::signal::{SigHandler, Signal, kill, signal},
    unistd::Pid,
};

use crate::harness::{ENDLESS, PATIENCE, Process, fourfall};

struct Terminal {
    process: Process,
    keyboard: File,
    screen: Receiver<u8>,
}

impl Terminal {
    fn open(no_color: &str) -> Self {
        let pty = openpty(&Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        let mut command = fourfall(&[]);
        command
            .env("NO_COLOR", no_color)
            .env("TERM", "xterm")
            .stdin(pty.slave.try_clone().unwrap())
            .stdout(pty.slave);
        // The tests themselves may be running under nohup.
        // SAFETY: between fork and exec the closure makes one system call, which installs no code.
        unsafe { command.pre_exec(|| Ok(signal(Signal::SIGHUP, SigHandler::SigDfl).map(drop)?)) };
        let keyboard = File::from(pty.master);
        let display = std::io::BufReader::new(keyboard.try_clone().unwrap());
        let (sender, screen) = channel();
        thread::spawn(move || display.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
        Self { process: Process(command.spawn().unwrap()), keyboard, screen }
    }

    fn read_until(&self, ending: &str) -> String {
        let mut shown = Vec::new();
        while !shown.ends_with(ending.as_bytes()) {
            shown.push(self.screen.recv_timeout(PATIENCE).unwrap());
        }
        String::from_utf8(shown).unwrap()
    }

    fn enter(&mut self, line: &str, ending: &str) -> String {
        self.keyboard.write_all(format!("{line}\n").as_bytes()).unwrap();
        self.read_until(ending)
    }

    fn send(&self, signal: Signal) {
        kill(Pid::from_raw(self.process.0.id().try_into().unwrap()), signal).unwrap();
    }
}

#[test]
fn it_greets_prompts_and_redraws_in_colour_unless_asked_not_to() {
    for (no_color, last_disc) in [("", "|\x1b[1;91;4mR\x1b[0m|"), ("1", "|r|")] {
        let mut terminal = Terminal::open(no_color);
        assert!(terminal.read_until("\n> ").contains("help"));
        let shown = terminal.enter("4", "ok move 4 turn black\r\n> ");
        assert!(shown.contains(last_disc), "{shown}");
        assert_eq!(terminal.enter("", "> "), "\r\n> ");
    }
}

#[test]
fn ctrl_c_stops_a_search_and_otherwise_leaves() {
    let mut terminal = Terminal::open("1");
    terminal.enter(&format!("{ENDLESS}; go depth 100"), "info depth 2");
    terminal.send(Signal::SIGINT);
    terminal.read_until("bestmove ");
    terminal.read_until("> ");
    terminal.send(Signal::SIGINT);
    assert_eq!(terminal.process.ending().code(), Some(130));
}

#[test]
fn quit_stops_a_search() {
    let mut terminal = Terminal::open("1");
    terminal.enter(&format!("{ENDLESS}; go depth 100"), "info depth 2");
    terminal.enter("quit", "bestmove ");
    assert!(terminal.process.ending().success());
}

#[test]
fn termination_and_a_hang_up_end_the_process_during_a_search() {
    for signal in [Signal::SIGTERM, Signal::SIGHUP] {
        let mut terminal = Terminal::open("1");
        terminal.enter(&format!("{ENDLESS}; go depth 100"), "info depth 2");
        terminal.send(signal);
        assert_eq!(terminal.process.ending().signal(), Some(signal as i32));
    }
}

#[test]
fn a_long_solve_shows_a_bar_with_what_is_proved() {
    let mut terminal = Terminal::open("1");
    let shown = terminal.enter(&format!("{ENDLESS}; solve"), "proved: no end within");
    assert!(shown.contains(" % of depth 107") && !shown.contains("info depth"), "{shown}");
    terminal.send(Signal::SIGINT);
    terminal.read_until("ok solve unknown");
}
