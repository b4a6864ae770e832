//! One line on a terminal that shows how far a batch has come, and the time left.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::Path,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::sys::text::Lines;

/// A quicker batch shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Where standard error is no terminal, it shows nothing. Clones share the bar.
#[derive(Clone)]
pub struct BatchBar {
    bar: ProgressBar,
    started: Instant,
    is_wanted: bool,
    shares_screen: bool,
}

impl BatchBar {
    /// A bar for the lines of a file, or of standard input for none. A person who types them needs none.
    pub fn for_lines(path: Option<&Path>) -> Self {
        let path = path.filter(|path| path.as_os_str() != "-");
        let is_wanted = io::stderr().is_terminal() && (path.is_some() || !io::stdin().is_terminal());
        // Where the system has no such file, or it is a pipe, the bar shows the rate alone.
        let path = path.or(cfg!(target_os = "linux").then_some(Path::new("/dev/stdin")));
        let file = path.filter(|path| is_wanted && path.is_file()).and_then(|path| File::open(path).ok());
        Self::new(file.map(|file| Lines::new(file).verbatim().count() as u64), "lines", is_wanted)
    }

    pub fn for_count(count: u64) -> Self {
        Self::new(Some(count), "positions", io::stderr().is_terminal())
    }

    fn new(total: Option<u64>, unit: &str, is_wanted: bool) -> Self {
        let template = match total {
            Some(_) => format!("[{{bar:24}}] {{human_pos}} of {{human_len}} {unit}, {{eta}} left"),
            None => format!("{{human_pos}} {unit} in {{elapsed}}"),
        };
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "));
        Self { bar, started: Instant::now(), is_wanted, shares_screen: io::stdout().is_terminal() }
    }

    pub fn is_shown(&self) -> bool {
        self.is_wanted && !self.bar.is_hidden()
    }

    /// Runs `write`, which prints a row, and moves the bar on to `done`.
    pub fn advance<T>(&self, done: u64, write: impl FnOnce() -> T) -> T {
        if !self.is_wanted {
            return write();
        }
        let written = if self.shares_screen { self.bar.suspend(write) } else { write() };
        self.bar.set_position(done);
        if !self.is_shown() && self.started.elapsed() >= PATIENCE {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.tick();
        }
        written
    }

    /// Runs `write`, which prints to standard error.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
