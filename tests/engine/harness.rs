//! Running the engine: a whole script at once, or a conversation.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
    time::{Duration, Instant},
};

pub const FOURFALL: &str = env!("CARGO_BIN_EXE_fourfall");
/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// A board on which no search ends by itself.
pub const ENDLESS: &str = "setoption name Hash value 1; newgame 12x9";

pub struct Run {
    pub status: i32,
    pub lines: Vec<String>,
    pub stderr: String,
}

pub fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    run_command(fourfall(arguments), input)
}

pub fn run_command(command: Command, input: impl Into<Vec<u8>>) -> Run {
    let output =
        assert_cmd::Command::from_std(command).write_stdin(input).timeout(PATIENCE).output().unwrap();
    Run {
        status: output.status.code().expect("the engine hung or was killed"),
        lines: String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn fourfall(arguments: &[&str]) -> Command {
    let mut command = Command::new(FOURFALL);
    command.args(arguments).env_remove("RUST_LOG");
    command
}

/// Everything that a script prints. It has to end well and quietly.
pub fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    let run = run(&[], script);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    run.lines
}

/// What a script prints, but for `info` lines.
pub fn finals(script: impl Into<Vec<u8>>) -> Vec<String> {
    replies(script).into_iter().filter(|line| !line.starts_with("info ")).collect()
}

pub fn last(script: impl Into<Vec<u8>>) -> String {
    replies(script).pop().unwrap()
}

/// The word after `name`.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|word| *word != name).nth(1).unwrap_or_else(|| panic!("no {name} in {line}"))
}

#[track_caller]
pub fn assert_start(lines: &[String], starts: &[&str]) {
    let all_match = lines.iter().zip(starts).all(|(line, start)| line.starts_with(start));
    assert!(all_match && lines.len() == starts.len(), "{lines:#?} do not start as {starts:#?}");
}

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn piped(mut command: Command) -> Self {
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    pub fn ending(&mut self) -> ExitStatus {
        let started = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status;
            }
            assert!(started.elapsed() < PATIENCE, "the engine does not exit");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An engine whose input stays open.
pub struct Conversation {
    pub process: Process,
    stdin: ChildStdin,
    lines: Receiver<String>,
}

impl Conversation {
    pub fn start(arguments: &[&str]) -> Self {
        let mut process = Process::piped(fourfall(arguments));
        let stdout = BufReader::new(process.0.stdout.take().unwrap());
        let (sender, lines) = channel();
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { stdin: process.0.stdin.take().unwrap(), process, lines }
    }

    pub fn send(&mut self, line: &str) {
        self.stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the engine is silent")
    }

    /// The next line that is not `info`.
    pub fn reply(&self) -> String {
        let started = Instant::now();
        loop {
            let line = self.line();
            if !line.starts_with("info ") {
                return line;
            }
            assert!(started.elapsed() < PATIENCE, "the search does not end");
        }
    }

    pub fn ask(&mut self, line: &str) -> String {
        self.send(line);
        self.reply()
    }

    /// Reads `info` lines up to one that `is_wanted`. Any other line before that fails the test.
    pub fn await_info(&self, is_wanted: impl Fn(&str) -> bool) {
        loop {
            let line = self.line();
            assert!(line.starts_with("info "), "{line} came too soon");
            if is_wanted(&line) {
                return;
            }
        }
    }

    /// Checks that a search goes on for a while, by the engine's own clock.
    pub fn assert_keeps_searching(&self) {
        self.await_info(|line| line.contains(" time ") && field(line, "time").parse::<u64>().unwrap() >= 150);
    }
}
