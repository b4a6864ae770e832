//! A program on a pseudo-terminal of 80 by 24, and what a person would see of it.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus},
    sync::mpsc::{Receiver, channel},
    thread,
    time::{Duration, Instant},
};

use nix::{
    pty::{Winsize, openpty},
    sys::{
        signal::{SigHandler, Signal, kill, signal},
        termios::{LocalFlags, tcgetattr},
    },
    unistd::Pid,
};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
pub const CTRL_C: &str = "\x03";

pub struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    /// It has colour and Unicode, unless `variables` say otherwise.
    pub fn open(mut command: Command, variables: &[(&str, &str)]) -> Self {
        let pty = openpty(&Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }, None)
            .expect("a terminal");
        let side = || pty.slave.try_clone().expect("a descriptor");
        command
            .envs([("TERM", "xterm"), ("LC_ALL", "C.UTF-8"), ("NO_COLOR", "")])
            .envs(variables.iter().copied());
        command.stdin(side()).stdout(side()).stderr(side());
        // SAFETY: between fork and exec the closure makes only system calls, which install no code.
        unsafe {
            command.pre_exec(|| {
                // Ctrl-C signals only a process whose own terminal this is.
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY as _, 0);
                // The tests themselves may be running under nohup.
                Ok(signal(Signal::SIGHUP, SigHandler::SigDfl).map(drop)?)
            })
        };
        let keyboard = File::from(pty.master);
        let mut display = keyboard.try_clone().expect("a descriptor");
        let (sender, output) = channel();
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = display.read(&mut chunk) {
                _ = sender.send(chunk[..count].to_vec());
            }
        });
        let child = command.spawn().expect("the program starts");
        Self { child, keyboard, output, emulator: vt100::Parser::new(24, 80, 0) }
    }

    /// The screen's lines, without the blanks at their ends.
    pub fn screen(&self) -> String {
        let rows: Vec<_> = self.emulator.screen().rows(0, 80).map(|row| row.trim_end().to_owned()).collect();
        rows.join("\n").trim_end().to_owned()
    }

    /// The colours of the cells that hold `symbol`.
    pub fn colours_of(&self, symbol: &str) -> Vec<vt100::Color> {
        let screen = self.emulator.screen();
        let cells = (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        cells.filter(|cell| cell.contents() == symbol).map(vt100::Cell::fgcolor).collect()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).expect("the terminal takes keys");
        self
    }

    /// Waits until the screen is as `is_wanted` asks, and returns it.
    #[track_caller]
    pub fn until(&mut self, is_wanted: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        while !is_wanted(&self.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) if Instant::now() < deadline => self.emulator.process(&bytes),
                _ => panic!("waited in vain, with this on the screen:\n{}", self.screen()),
            }
        }
        self.screen()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> String {
        self.until(|screen| screen.contains(text))
    }

    /// Waits until the last line is an empty prompt.
    #[track_caller]
    pub fn prompts(&mut self) -> String {
        self.until(|screen| screen.ends_with("\n>"))
    }

    /// Types a line at the top of a clear screen. Returns what has come of it by the next prompt, or as much as fits.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> String {
        self.prompts();
        self.press("\x0c").until(|screen| screen == ">");
        self.press(line).press("\r").prompts()
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id() as i32), signal).expect("the program runs");
    }

    /// Waits for the program to end, and checks that it has left the terminal fit for a shell.
    #[track_caller]
    pub fn ending(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(bytes) = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            self.emulator.process(&bytes);
        }
        assert!(Instant::now() < deadline, "it does not end:\n{}", self.screen());
        let status = self.child.wait().expect("a child");
        let mode = tcgetattr(&self.keyboard).expect("the terminal's mode").local_flags;
        assert!(mode.contains(LocalFlags::ECHO | LocalFlags::ICANON | LocalFlags::ISIG), "{mode:?}");
        assert!(!self.emulator.screen().bracketed_paste());
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The rest of the last line that starts with `start`.
#[track_caller]
pub fn after<'a>(screen: &'a str, start: &str) -> &'a str {
    let found = screen.lines().rev().find_map(|line| line.strip_prefix(start));
    found.unwrap_or_else(|| panic!("no {start:?} in\n{screen}"))
}
